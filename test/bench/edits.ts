import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseSrcModule } from "wesl/core";
import { instrument } from "../../src/instrument/instrument";
import { analyze } from "../../src/language/analyze";
import type { Stage } from "../../src/language/program";
import { expressionsOf } from "../../src/language/walk";
import { prepare } from "../../src/shader/prepare";
import { root } from "../rig/paths.mjs";
import { bestTime, caseRequest, ratio } from "./timing";

const CASES = ["tiles/ring.wgsl", "tiles/fbm-threshold.wgsl", "speed/raymarch.wgsl"];
const WARM_UP_RUNS = 1000;
const RUNS = 60;

/** What the extension host does for an edit, beside parsing alone. `EDITED` adds a folder of shaders. */
export async function editRows(): Promise<string[][]> {
  const examples = filesIn(join(root, "media", "examples"));
  const own = [...CASES.map(caseRequest), ...examples];
  const edits = [...editsOf(own, "fragment"), ...editsOf(own, "vertex")];
  for (const edit of edits) await measure(edit, WARM_UP_RUNS);
  const rows = [["an edit", "lines", "wesl's parse", "analysis and instrumenting"]];
  for (const edit of edits) {
    const { parse, work } = await measure(edit, RUNS);
    rows.push([
      `${edit.file}, ${edit.stage} stage`,
      String(edit.next().split("\n").length),
      `${parse.toFixed(2)} ms`,
      ratio(work, parse),
    ]);
  }
  if (!process.env.EDITED) return rows;

  const times = [];
  for (const edit of editsOf(filesIn(process.env.EDITED), "fragment"))
    times.push(await measure(edit, RUNS));
  times.sort((a, b) => a.work / a.parse - b.work / b.parse);
  for (const [name, share] of Object.entries({ median: 0.5, "9 in 10": 0.9, worst: 1 })) {
    const { parse, work } = times[Math.floor(share * (times.length - 1))];
    rows.push([`${name} of ${times.length}`, "", `${parse.toFixed(2)} ms`, ratio(work, parse)]);
  }
  return rows;
}

function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".wgsl"))
    .map((file) => ({ file, text: readFileSync(join(folder, file), "utf8") }));
}

interface Edits {
  readonly file: string;
  readonly stage: Stage;
  /** A text that it has never given before. */
  readonly next: () => string;
}

/** Each file gets one print. A file with no decimal number in such an entry point is left out. */
function editsOf(files: readonly { file: string; text: string }[], stage: Stage): Edits[] {
  return files.flatMap(({ file, text: written }) => {
    const text = written.replace(/^\s+let [^;\n]+;$/m, "$& // @print");
    const entry = analyze(file, text).program?.functions.find((own) => own.stage === stage);
    const number = expressionsOf(entry ? [entry] : []).find(
      ({ kind, syntax }) => kind === "literal" && /^\d+\.\d*$/.test(syntax.text),
    );
    if (!number) return [];
    const { end } = number.syntax.span;
    let count = 1000;
    return { file, stage, next: () => `${text.slice(0, end)}00${count++}${text.slice(end)}` };
  });
}

/** The two kinds of work take turns on each new text, and each goes first half of the time. */
async function measure({ file, next }: Edits, runs: number) {
  const best = { parse: Infinity, work: Infinity };
  for (let run = 0; run < runs; run++) {
    const text = next();
    const works = {
      parse: () => parseSrcModule({ src: text, modulePath: "package::main", debugFilePath: file }),
      work: () => instrument(prepare({ file, text }).shader),
    };
    for (const kind of run % 2 ? (["parse", "work"] as const) : (["work", "parse"] as const))
      best[kind] = Math.min(best[kind], await bestTime(1, works[kind]));
  }
  return best;
}
