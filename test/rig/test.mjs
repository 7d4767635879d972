// `npm test [-- STAGE...]`
import { fork } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import { join } from "node:path";
import { ensureNpmPackages, Unavailable } from "./install.mjs";
import { isCi } from "./machine.mjs";
import { STAGES } from "./stages.mjs";

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(STAGES);
const unknown = names.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) {
  console.error(`No stage is called "${unknown}". Choose from: ${Object.keys(STAGES).join(" ")}`);
  process.exit(2);
}

ensureNpmPackages();
const start = performance.now();
const outcomes = new Map();
const ready = names.filter(meetNeeds);
const inEditor = ready.filter((name) => STAGES[name].drivesEditor);
const others = ready.filter((name) => !inEditor.includes(name));
await Promise.all([
  runInTurn(inEditor, { isBackground: false }),
  runInTurn(others, { isBackground: inEditor.length > 0 }),
]);
console.log(`\n== summary, after ${secondsSince(start)} s ==`);
for (const name of names) console.log(`${name.padEnd(8)} ${outcomes.get(name)}`);

function meetNeeds(name) {
  try {
    for (const need of STAGES[name].needs ?? []) need();
    return true;
  } catch (error) {
    stop(name, error);
    return false;
  }
}

async function runInTurn(stages, options) {
  for (const name of stages) {
    const began = performance.now();
    try {
      await runStage(name, options);
      outcomes.set(name, `passed in ${secondsSince(began)} s`);
    } catch (error) {
      stop(name, error);
    }
  }
}

/** A background stage gives way to the editor, and its output comes in one piece at its end. */
async function runStage(name, { isBackground }) {
  const priority = isBackground ? [String(constants.priority.PRIORITY_BELOW_NORMAL)] : [];
  const child = fork(join(import.meta.dirname, "run-stage.mjs"), [name, ...priority], {
    silent: true,
  });
  const held = [];
  const write = (chunk) => (isBackground ? held.push(chunk) : process.stdout.write(chunk));
  write(`\n== ${name} ==\n`);
  for (const stream of [child.stdout, child.stderr]) stream.on("data", write);
  let failure;
  child.on("message", ({ message, isUnavailable }) => {
    failure = isUnavailable ? new Unavailable(message) : new Error(message);
  });
  const [status, signal] = await once(child, "close");
  for (const chunk of held) process.stdout.write(chunk);
  if (status !== 0) throw failure ?? new Error(`It ended with ${signal ?? status}.`);
}

function stop(name, error) {
  const isSkip = error instanceof Unavailable && !isCi;
  if (!isSkip) process.exitCode = 1;
  outcomes.set(name, `${isSkip ? "SKIPPED" : "FAILED"}: ${error.message}`);
  console.error(`${name} ${outcomes.get(name)}`);
}

function secondsSince(time) {
  return Math.round((performance.now() - time) / 1000);
}
