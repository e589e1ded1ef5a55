/** An empty world whose GM has had the welcome card, so that no test has to count it. */
export const GREETED = { documents: {}, settings: { "realmspire.welcomed": true } };
