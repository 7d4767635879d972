// Runs every compute.toys shader under a folder on both engines. docs/compute-toys.md has the method.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { withEngine } from "../../src/cli/engines";
import { openShader } from "../../src/cli/open";
import { problemText } from "../../src/headless/shader-file";
import { isFlat } from "../../src/report/flat";
import { DEFAULT_LOOP_LIMIT } from "../../src/scene/scene";
import { differingPixels } from "../support/pictures";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    library: { type: "string", multiple: true },
    match: { type: "string", default: "" },
    frames: { type: "string", default: "2" },
  },
});
const [folder] = positionals;
const size = { width: 160, height: 90 };
const common = {
  size,
  library: values.library,
  frames: Number(values.frames),
  loopLimit: DEFAULT_LOOP_LIMIT,
};

async function outcomeOf(path: string): Promise<string> {
  const file = await openShader(path, { ...common, engine: "cpu" });
  const pictures = [];
  const times = [];
  try {
    for (const engine of ["gpu", "cpu"]) {
      const start = performance.now();
      const draw = async (own) => (await own.render()).pixels;
      pictures.push(await withEngine(file, { ...common, engine }, draw));
      times.push(`${engine} ${((performance.now() - start) / 1000).toFixed(1)} s`);
    }
  } catch (error) {
    const problem = file.problems.find(({ severity }) => severity === "error");
    return `stops: ${problem ? problemText(problem) : error.message}`;
  }
  const share = differingPixels(pictures[0], pictures[1]).length / (size.width * size.height);
  const warnings = file.problems.filter(({ severity }) => severity === "warning").map(problemText);
  const flat = isFlat(pictures[0]) ? ["one colour"] : [];
  return [
    "runs",
    ...times,
    `${(share * 100).toFixed(1)}% of pixels differ`,
    ...flat,
    ...warnings,
  ].join(", ");
}

const names = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".wgsl") && new RegExp(values.match).test(name))
  .sort();
let running = 0;
for (const name of names) {
  const outcome = await outcomeOf(join(folder, name));
  running += Number(outcome.startsWith("runs"));
  console.log(`${name}: ${outcome}`);
}
console.log(`${running} of ${names.length} run on both engines.`);
