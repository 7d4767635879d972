import { expect } from "vitest";
import { referenceBackend } from "../../src/cpu/evaluator/reference";
import { CpuRenderer } from "../../src/cpu/renderer";
import type { Backend } from "../../src/cpu/shading";
import { finish } from "../../src/cpu/work";
import type { Moment } from "../../src/scene/scene";
import { type Shader, prepare } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";

export function shaderOf(text: string, loopLimit?: number): Shader {
  const { shader, diagnostics } = prepare({ file: "test.wgsl", text, loopLimit });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return shader;
}

/** The index of the first difference, or -1. */
export function firstDifference(a: ArrayLike<number>, b: ArrayLike<number>): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++)
    if (!Object.is(a[index], b[index])) return index;
  return -1;
}

/** The compiled frame must be the reference's in every pixel, buffer and stopped loop. Gives that frame. */
export function expectSameFrame({ program, scene }: Shader, moment: Moment, label = "") {
  const [wanted, found] = [referenceBackend, compiledBackend].map((backend: Backend) => {
    const renderer = new CpuRenderer(program, scene, moment, undefined, {
      backend,
      start: new Map(),
    });
    const { left, crop } = finish(renderer.running());
    return { ...crop({ x: 0, y: 0, ...moment }), left };
  });
  expect(firstDifference(found.pixels, wanted.pixels), label).toBe(-1);
  expect([found.cappedLoops, found.drawnCount], label).toEqual([
    wanted.cappedLoops,
    wanted.drawnCount,
  ]);
  for (const [name, words] of wanted.left)
    expect(firstDifference(found.left.get(name), words), `${label} ${name}`).toBe(-1);
  return wanted;
}
