import { parseArgs } from "node:util";
import open from "open";
import { runCommand } from "../../scripts/command.ts";
import { DIST } from "../../scripts/files.ts";
import { startPreview } from "./server/start.ts";
import { readPing } from "./server/tables.ts";

await runCommand(async () => {
  const { values } = parseArgs({
    options: {
      port: { type: "string", default: "30100" },
      prefix: { type: "string", default: "" },
      ping: { type: "string", default: "0" },
      "no-open": { type: "boolean" },
    },
  });
  const ping = readPing(values.ping);
  const { url } = await startPreview({ dist: DIST, port: Number(values.port), prefix: values.prefix, ping });
  console.log(`The development preview is at ${url}`);
  if (!values["no-open"]) await open(url);
});
