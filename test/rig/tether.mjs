// `node tether.mjs PROGRAM [ARG...]`, as the leader of a process group, runs the program until
// standard input closes. That happens however the parent ends, so no server outlives it.
import { spawn } from "node:child_process";

const [program, ...args] = process.argv.slice(2);
const endGroup = () => process.kill(-process.pid, "SIGKILL");

spawn(program, args, { stdio: ["ignore", "inherit", "inherit"] }).on("exit", endGroup);
process.stdin.on("close", endGroup).resume();
