import { roundUp } from "../language/layout";
import type { Program } from "../language/program";
import { loopsOf, statementsIn } from "../language/walk";
import { type Type, scalarCount, scalarsOf, vectorType } from "../ops/types";
import { fromWord } from "../ops/words";
import { type PrintInfo, hitCapacity } from "../prints/print";
import { type Hits, type LoopIndex, type PixelReport, toRgba } from "../scene/results";
import type { Moment, DrawScene } from "../scene/scene";
import type { Edit } from "../text/edits";
import { at, times } from "../text/lists";
import CAPTURE_WGSL from "./capture.wgsl";
import type { CaptureLayout, Instrumented, Log } from "./instrumented";
import { insertion } from "./patch";

/** Where the members of `lens_Capture` start, in words. */
const [SIZE, PROBING, FRAGMENTS, REDRAWS, STOPPED] = [0, 2, 3, 4, 6];

/** The word, in bytes, that a frame sets to 1 if it must be drawn again. */
export const REDRAWS_OFFSET = REDRAWS * 4;

/** Takes a free binding of group 0, since the shader may be using the last group already. */
export function layOutCapture(
  program: Program,
  scene: DrawScene,
  prints: readonly PrintInfo[],
): CaptureLayout {
  const taken = new Set(
    program.globals.flatMap(({ binding }) => (binding?.group === 0 ? binding.binding : [])),
  );
  let binding = 0;
  while (taken.has(binding)) binding++;

  let end = 0;
  const logFor = (type: Type, capacity: number): Log => {
    const start = end;
    end += 1 + capacity * scalarCount(type);
    return { start, capacity, type };
  };
  const color = logFor(vectorType(scene.output.scalar, scene.output.size), 1);
  const logs = prints.map(({ type }) => logFor(type, hitCapacity(type)));
  const headerLength = STOPPED + Math.max(1, loopsOf(program).length);
  return { group: 0, binding, headerLength, color, logs, length: roundUp(headerLength + end, 4) };
}

export function captureRoutines({ group, binding, headerLength }: CaptureLayout): string {
  return [
    CAPTURE_WGSL,
    `const lens_loop_slots = ${headerLength - STOPPED};`,
    `@group(${group}) @binding(${binding}) var<storage, read_write> lens_capture: lens_Capture;`,
  ].join("\n");
}

export function markDiscards({ functions }: Program): Edit[] {
  return functions
    .flatMap(({ body }) => statementsIn(body))
    .filter(({ kind }) => kind === "discard")
    .map(({ span }) => insertion(span.start, "lens_before_discard(); ", span));
}

/** What the buffer must start with before a draw. For a probe, the rest must be zeros. */
export function captureHeader(
  layout: CaptureLayout,
  { width, height }: Moment,
  probing: boolean,
): ArrayBuffer {
  const header = new Uint32Array(layout.headerLength);
  new Float32Array(header.buffer).set([width, height], SIZE);
  header[PROBING] = Number(probing);
  return header.buffer;
}

export function readFragmentCount(words: Uint32Array): number {
  return at(words, FRAGMENTS);
}

export function readCappedLoops({ headerLength }: CaptureLayout, words: Uint32Array): LoopIndex[] {
  return [...words.subarray(STOPPED, headerLength).entries()].flatMap(([loop, flag]) =>
    flag ? loop : [],
  );
}

export function readReport({ capture }: Instrumented, words: Uint32Array): PixelReport {
  const logs = words.subarray(capture.headerLength);
  const [color] = readHits(capture.color, logs).values;
  return {
    color: color ? toRgba(color) : null,
    prints: capture.logs.map((log) => readHits(log, logs)),
    cappedLoops: readCappedLoops(capture, words),
  };
}

function readHits({ start, capacity, type }: Log, logs: Uint32Array): Hits {
  const scalars = scalarsOf(type);
  const count = at(logs, start);
  const values = times(Math.min(count, capacity), (hit) =>
    scalars.map((scalar, index) =>
      fromWord(at(logs, start + 1 + hit * scalars.length + index), scalar),
    ),
  );
  return { values, dropped: count - values.length };
}
