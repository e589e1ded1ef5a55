/** Set once by `createApplications`: a page or a test file is one client. */
export const profile = {
  generation: 14,
  readText: (path: string): string | Promise<string> => Promise.reject(new Error(`Cannot read ${path} yet.`)),
};
