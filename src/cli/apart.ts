import { fork } from "node:child_process";
import { at } from "../text/lists";
import { type Result, failure } from "./outcome";

const CHILD_MARK = "WGSL_LENS_GPU_PROCESS";

/**
 * Repeats this call in a process of its own, which does the work and has no result to write. Dawn
 * logs to standard output, where it would spoil the JSON, and a driver can crash outright.
 */
export async function runApart(
  path: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  if (process.env[CHILD_MARK] && process.send) {
    // A driver that is busy compiling would hold up a plain exit.
    process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
    process.send(await work(), () => process.exit());
    return undefined;
  }
  const child = fork(at(process.argv, 1), process.argv.slice(2), {
    env: { ...process.env, [CHILD_MARK]: "1" },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  return new Promise((resolve, reject) => {
    child.once("message", (result: Result) => {
      resolve(result);
    });
    child.once("error", reject);
    child.once("close", (status, signal) => {
      resolve(failure(path, `The GPU engine crashed (${signal ?? `status ${status ?? 0}`}).`, 1));
    });
  });
}
