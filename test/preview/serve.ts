import { parseArgs } from "node:util";
import open from "open";
import { runCommand } from "../../scripts/command.ts";
import { DIST } from "../../scripts/files.ts";
import { startPreview } from "./server/start.ts";

await runCommand(async () => {
  const { values } = parseArgs({
    options: {
      port: { type: "string", default: "30100" },
      prefix: { type: "string", default: "" },
      "no-open": { type: "boolean" },
    },
  });
  const { url } = await startPreview({ dist: DIST, port: Number(values.port), prefix: values.prefix });
  console.log(`The development preview is at ${url}`);
  if (!values["no-open"]) await open(url);
});
