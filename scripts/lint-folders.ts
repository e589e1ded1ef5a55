import { join } from "node:path";
import { ROOT } from "./files.ts";
import { orderFaults } from "./folder-order.ts";

for (const fault of orderFaults(join(ROOT, "src"))) {
  console.error(fault);
  process.exitCode = 1;
}
