import { join } from "node:path";
import { expect, test } from "vitest";
import { withScratchFolder, writeFile } from "../../scripts/files.ts";
import { orderFaults } from "../../scripts/folder-order.ts";

test("a folder may import only those before it, and types from any", () =>
  withScratchFolder(async (folder) => {
    const files = {
      "play/actions/down.ts": 'import { a } from "../cards/a.ts";',
      "play/cards/types.ts": 'import type { A } from "../actions/a.ts";',
      "play/cards/up.ts": 'import {\n  a,\n} from "../actions/a.ts";',
      "rules/novel/a.ts": "",
    };
    for (const [path, code] of Object.entries(files)) writeFile(join(folder, path), code);
    expect(orderFaults(folder).map((fault) => fault.split(":")[0])).toEqual(["rules/novel/a.ts", "play/cards/up.ts"]);
  }));
