export const inventoryApi = {};
