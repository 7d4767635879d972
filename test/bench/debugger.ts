import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Trace } from "../../src/cpu/trace/trace";
import { finish } from "../../src/cpu/work";
import { openDebuggee } from "../../src/debugger/debuggee";
import { type Rules, travel } from "../../src/debugger/travel";
import { bestTime } from "./timing";

const STEPS = 1_000_000;
const WINDOW = 20_000;

/** Each pass of the inner loop is its condition, its update and the body. */
const looping = (declaration: string, body: string, stepsInBody: number): string => `
fn turned(v: vec4f) -> vec4f { return fract(v.yzwx * 1.7 + 0.1); }
@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
  ${declaration}
  for (var row = 0; row < 100; row++) {
    for (var i = 0; i < ${Math.ceil(STEPS / 100 / (2 + stepsInBody))}; i++) { ${body} }
  }
  return pos;
}`;

const MATRIX = "var m = mat4x4f(pos, pos * 2.1 + 1, pos * 3.2 + 2, pos * 4.3 + 3);";
const SHADERS = {
  scalars: looping("var x = pos.x;", "x = fract(x * 1.7 + 0.1);", 1),
  "vectors and calls": looping("var v = pos;", "v = turned(v);", 3),
  "4×4 matrices": looping(MATRIX, "m = mat4x4f(m[1], m[2], m[3], m[0]); ".repeat(18), 18),
};

const NO_RULES: Rules = {
  breakpoints: [],
  stopsAt: () => false,
  isShown: () => true,
  log: () => undefined,
  isPaused: () => false,
};

/** The memory that a trace of a million steps holds, and what one step costs at each of its ends. */
export async function debuggerRows(): Promise<string[][]> {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const held = (): number => {
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const rowOf = async (name: string, text: string): Promise<string[]> => {
    const [before, start] = [held(), performance.now()];
    const moment = { width: 8, height: 8, time: 0 };
    const { trace } = openDebuggee({ request: { file: "bench.wgsl", text }, moment });
    const [seconds, bytes] = [(performance.now() - start) / 1000, held() - before];
    const [first, last] = [
      await stepCosts(trace, 0),
      await stepCosts(trace, trace.length - 1 - WINDOW),
    ];
    const sizes = [trace.length.toLocaleString("en-US"), `${(bytes / 1e6).toFixed(0)} MB`];
    return [name, ...sizes, `${seconds.toFixed(1)} s`, first[0], last[0], first[1], last[1]];
  };
  const rows = [
    [
      "Trace",
      "Steps",
      "Memory",
      "Recording",
      "Forwards at start",
      "at end",
      "Back at start",
      "at end",
    ],
  ];
  for (const [name, text] of Object.entries(SHADERS)) rows.push(await rowOf(name, text));
  return rows;
}

async function stepCosts(trace: Trace, from: number): Promise<[forwards: string, back: string]> {
  const best = [Infinity, Infinity];
  trace.seek(from);
  for (let round = 0; round < 7; round++) {
    for (const [index, direction] of ([1, -1] as const).entries()) {
      const time = await bestTime(1, () => {
        for (let step = 0; step < WINDOW; step++)
          finish(travel(trace, { direction, reach: "into" }, NO_RULES));
      });
      best[index] = Math.min(best[index]!, time);
    }
  }
  const text = (time: number): string => `${((time * 1000) / WINDOW).toFixed(2)} µs`;
  return [text(best[0]!), text(best[1]!)];
}
