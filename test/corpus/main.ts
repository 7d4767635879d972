// `npm run corpus -- DIR` takes every .wgsl file under a folder through both engines.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { requestDevice } from "../../src/gpu/device";
import { examine, STEPS } from "./examine";

const [folder] = process.argv.slice(2);
if (!folder || !existsSync(folder)) {
  console.error("Name a folder of shaders: npm run corpus -- DIR");
  process.exit(2);
}

const files = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && entry.name.endsWith(".wgsl"))
  .map((entry) => join(entry.parentPath, entry.name))
  .sort();
const device = await requestDevice(await requestDawnAdapter());
const results = [];
for (const file of files) {
  const result = await examine(device, file, new TextDecoder().decode(readFileSync(file)));
  const { passed, notes, reason, isFailure } = result;
  if (reason)
    console.log(`${isFailure ? "FAILED " : "skipped"} ${file}: at "${STEPS[passed]}": ${reason}`);
  for (const note of notes) console.log(`note    ${file} ${note}`);
  results.push(result);
}
device.destroy();

const line = (count, text) => console.log(`${String(count).padStart(5)}  ${text}`);
console.log();
line(files.length, "files");
for (const [index, step] of STEPS.entries())
  line(results.filter(({ passed }) => passed > index).length, step);
const notes = results.flatMap((result) => result.notes);
for (const note of new Set(notes))
  line(notes.filter((other) => other === note).length, `(${note})`);
process.exitCode = Number(results.some(({ isFailure }) => isFailure));
