import { buildSystem } from "./build/system.ts";
import { runCommand } from "./command.ts";
import { DIST } from "./files.ts";

await runCommand(async () => {
  await buildSystem(DIST);
  console.log(`Built ${DIST}`);
});
