// One stage of test.mjs, in a process of its own, which tells its parent why it failed.
import { setPriority } from "node:os";
import { Unavailable } from "./install.mjs";
import { STAGES } from "./stages.mjs";

const [name, priority] = process.argv.slice(2);
if (priority) setPriority(Number(priority));
try {
  await STAGES[name].run();
} catch (error) {
  process.send({ message: error.message, isUnavailable: error instanceof Unavailable });
  process.exitCode = 1;
}
