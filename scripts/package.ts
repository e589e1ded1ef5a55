import { join } from "node:path";
import { parseArgs } from "node:util";
import { runCommand } from "./command.ts";
import { DIST, ROOT } from "./files.ts";
import { stampRelease, writeZip } from "./release.ts";

await runCommand(() => {
  const { tag, repository } = parseArgs({
    options: { tag: { type: "string" }, repository: { type: "string" } },
  }).values;
  if (tag !== undefined || repository !== undefined) {
    if (!tag || !repository) throw new Error("A release needs both --tag v1.2.3 and --repository owner/name.");
    stampRelease(DIST, tag, repository);
  }
  const zip = join(ROOT, "realmspire.zip");
  writeZip(DIST, zip);
  console.log(`Wrote ${zip}`);
});
