// `npm run corpus -- DIR` takes every shader under a folder, with its imports, through both engines.
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { DISK_READER, surroundingsOf } from "../../src/cli/disk";
import { writeFrame } from "../../src/cli/output";
import { requestDevice } from "../../src/gpu/device";
import { gather } from "../../src/shader/gather";
import { blankComments } from "../../src/text/comments";
import { AGREES, REFUSED, UNEXPLAINED } from "./agreement";
import { COLORFUL, FLAT, PICTURE_MOMENT } from "./colors";
import { examine, STEPS } from "./examine";
import { tightnessSummary } from "./proofs";

const USAGE = `npm run corpus -- DIR [--skip colors,prints,cpu,proof] [--match REGEX] [--pictures FOLDER] [--library FOLDER]`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    skip: { type: "string", default: "" },
    match: { type: "string", default: "" },
    pictures: { type: "string" },
    library: { type: "string", multiple: true },
  },
});
const [folder] = positionals;
const skipped = options.skip.split(",").filter(Boolean);
const isKnown = (name) => STEPS.some(({ group }) => group === name);
if (!folder || !existsSync(folder) || !skipped.every(isKnown)) {
  console.error(`Name a folder of shaders: ${USAGE}`);
  process.exit(2);
}

const steps = STEPS.filter(({ group }) => !skipped.includes(group));
const files = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && /\.w[ge]sl$/.test(entry.name))
  .map((entry) => join(entry.parentPath, entry.name))
  .filter((file) => new RegExp(options.match).test(file))
  .sort();
if (options.pictures) mkdirSync(options.pictures, { recursive: true });
const device = await requestDevice(await requestDawnAdapter());
const results = [];
for (const file of files) {
  const text = new TextDecoder().decode(readFileSync(file));
  const surroundings = surroundingsOf(file, options);
  const { request } = gather({ file, text, surroundings }, DISK_READER);
  const { passed, notes, reason, hasCrashed, picture } = await examine(device, request, steps);
  const isFailure = hasCrashed || (reason !== undefined && !steps[passed].isExcused);
  if (reason)
    console.log(
      `${isFailure ? "FAILED " : "skipped"} ${file}: at "${steps[passed].name}": ${reason}`,
    );
  for (const { text, detail, isQuiet } of notes)
    if (!isQuiet) console.log(`note    ${file} ${text}${detail ? `: ${detail}` : ""}`);
  if (options.pictures && picture) {
    const name = relative(folder, file)
      .replaceAll(/[\\/]/g, "-")
      .replace(/w[ge]sl$/, "png");
    const opaque = picture.map((channel, index) => (index % 4 === 3 ? 1 : channel));
    await writeFrame(join(options.pictures, name), opaque, PICTURE_MOMENT);
  }
  const hasEntryPoint = /@\s*(vertex|fragment|compute)\b/.test(blankComments(text));
  results.push({ passed, notes, isFailure, hasEntryPoint });
}
device.destroy();

const line = (count, text) => console.log(`${String(count).padStart(5)}  ${text}`);
const share = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
const passing = (index) => results.filter(({ passed }) => passed > index).length;
const notes = results.flatMap((result) => result.notes.map(({ text }) => text));
const noted = (text) => notes.filter((other) => other === text).length;
console.log();
line(files.length, "files");
for (const [index, { name }] of steps.entries())
  line(passing(index), `${name} (${share(passing(index), index ? passing(0) : files.length)})`);
const runnable = results.filter(({ hasEntryPoint }) => hasEntryPoint);
const running = runnable.filter(
  ({ passed, notes }) => passed === steps.length && !notes.some(({ text }) => text === REFUSED),
);
line(
  running.length,
  `of the ${runnable.length} with an entry point pass every step on both engines (${share(running.length, runnable.length)})`,
);
for (const note of new Set(notes)) line(noted(note), `(${note})`);
const judged = noted(COLORFUL) + noted(FLAT);
if (judged > 0)
  line(
    share(noted(COLORFUL), judged),
    "of fragment stages that are not constants give several colours",
  );
const plain = noted(AGREES) + noted(UNEXPLAINED);
if (plain > 0)
  line(share(noted(AGREES), plain), "of files with no amplifier agree between the engines");
for (const [figure, text] of tightnessSummary(results.flatMap((result) => result.notes)))
  line(figure, text);
process.exitCode = Number(results.some(({ isFailure }) => isFailure));
