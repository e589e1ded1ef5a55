import { FORMAT } from "../../src/data/format-number.ts";

/** An empty world that its GM has opened before, so that no test has to count the writes of a first visit. */
export const GREETED = { documents: {}, settings: { "realmspire.welcomed": true, "realmspire.format": FORMAT } };
