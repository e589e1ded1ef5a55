import { homedir } from "node:os";
import { resolve } from "node:path";
import { buildSystem, isBuilt } from "./build/system.ts";
import { runCommand } from "./command.ts";
import { DIST } from "./files.ts";
import { findSystemPath, linkSystem } from "./install.ts";

await runCommand(async () => {
  const [folder, ...rest] = process.argv.slice(2);
  if (!folder || rest.length > 0) {
    throw new Error('Usage: npm run link -- "<Foundry data folder>" (in quotes, if the path has spaces)');
  }
  // A shell leaves ~ alone inside quotes, and npm runs scripts from the project's folder, not the caller's.
  const path = findSystemPath(
    resolve(
      process.env.INIT_CWD ?? "",
      folder.replace(/^~(?=$|[\\/])/, () => homedir()),
    ),
  );
  if (!isBuilt(DIST)) await buildSystem(DIST);
  const outcome = linkSystem(DIST, path);
  console.log(outcome === "linked" ? `Linked ${path} to ${DIST}. Restart Foundry.` : `${path} is already linked.`);
});
