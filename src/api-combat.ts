export const combatApi = {};
