import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseSrcModule } from "wesl/core";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { root } from "../rig/paths.mjs";
import { bestTime, caseRequest, ratio } from "./timing";

const CASES = ["tiles/ring.wgsl", "tiles/fbm-threshold.wgsl", "speed/raymarch.wgsl"];

/** What the extension host does for an edit, beside parsing alone. `EDITED` adds a folder of shaders. */
export async function editRows(): Promise<string[][]> {
  const examples = filesIn(join(root, "media", "examples"));
  const rows = [["an edit", "lines", "wesl's parse", "analysis and instrumenting"]];
  for (const { file, text } of [...CASES.map(caseRequest), ...examples]) {
    const { parse, edit } = await measure(file, text);
    rows.push([
      file,
      String(text.split("\n").length),
      `${parse.toFixed(2)} ms`,
      ratio(edit, parse),
    ]);
  }
  if (!process.env.EDITED) return rows;

  const times = [];
  for (const { file, text } of filesIn(process.env.EDITED)) times.push(await measure(file, text));
  times.sort((a, b) => a.edit / a.parse - b.edit / b.parse);
  for (const [name, share] of Object.entries({ median: 0.5, "9 in 10": 0.9, worst: 1 })) {
    const { parse, edit } = times[Math.floor(share * (times.length - 1))];
    rows.push([`${name} of ${times.length}`, "", `${parse.toFixed(2)} ms`, ratio(edit, parse)]);
  }
  return rows;
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".wgsl"))
    .map((file) => ({ file, text: readFileSync(join(folder, file), "utf8") }));
}

/** Each run is of a new text with one print, and the two kinds of work take turns. */
async function measure(file: string, written: string) {
  const printed = written.replace(/^\s+let [^;\n]+;$/m, "$& // @print");
  let [parse, edit] = [Infinity, Infinity];
  for (let run = 0; run < 60; run++) {
    const text = `${printed}\n// ${run}`;
    const module = { src: text, modulePath: "package::main", debugFilePath: file };
    parse = Math.min(parse, await bestTime(1, () => parseSrcModule(module)));
    edit = Math.min(edit, await bestTime(1, () => instrument(prepare({ file, text }).shader)));
  }
  return { parse, edit };
}
