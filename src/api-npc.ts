export const npcApi = {};
