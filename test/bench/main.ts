// `npm run bench [proofs|speed|costs|edits|debugger|growth]`. Times mean little across machines, so each is also given as a ratio in this run.
import { availableParallelism } from "node:os";
import { isMainThread } from "node:worker_threads";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { aligned } from "../../src/cli/outcome";
import { serveAsThread } from "../../src/cli/threads";
import { requestDevice } from "../../src/gpu/device";
import { costRows } from "./costs";
import { debuggerRows } from "./debugger";
import { editRows } from "./edits";
import { growthRows } from "./growth";
import { proofRows } from "./proofs";
import { speedRows } from "./speed";

const TABLES = {
  proofs: proofRows,
  speed: speedRows,
  costs: costRows,
  edits: editRows,
  debugger: debuggerRows,
  growth: growthRows,
};

if (isMainThread) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES);
  if (!names.every((name) => name in TABLES))
    throw new Error(`Choose from ${Object.keys(TABLES).join(", ")}.`);
  const adapter = await requestDawnAdapter();
  const device = await requestDevice(adapter);
  console.log(
    `On ${availableParallelism()} cores and ${adapter.info.description || adapter.info.device}`,
  );
  for (const name of names) console.log(`\n${aligned(await TABLES[name](device)).join("\n")}`);
  device.destroy();
} else serveAsThread();
