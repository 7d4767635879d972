import fc from "fast-check";
import { expect, test } from "vitest";
import { emptyBatch, resultOf, setParameters } from "../../src/cpu/shading";
import type { Code } from "../../src/ir/code";
import type { Primitive, ScalarKind } from "../../src/ops/primitive";
import { compiledBackend } from "../../src/wasm/backend";
import { EVERY_PRIMITIVE, NEAREST, anchorOf } from "../support/operands";

/** Raise SCALAR_RUNS for a long search after changing a kernel. */
const RUNS = Number(process.env.SCALAR_RUNS ?? 400) * 3;
const FLOAT_CORNERS = [0, -0, 1, -1, 2, -2.5, 2 ** -149, 3e38, Infinity, -Infinity, NaN];
const INTEGER_CORNERS = [0, 1, -1, 8, 33, 2 ** 31, 2 ** 31 - 1];

const cornersOf = (kind: ScalarKind): number[] =>
  (kind.startsWith("f") ? FLOAT_CORNERS : INTEGER_CORNERS).map(NEAREST[kind]);

/** One result with every operand varying, and one for each way of making an operand a corner's constant. */
function codeFor(primitive: Primitive): { code: Code; fixings: ([number, number] | undefined)[] } {
  const { operands } = primitive;
  const fixings = operands.flatMap((kind, index) =>
    cornersOf(kind).map((x) => [index, x] as [number, number]),
  );
  const scalars = [...operands];
  const constants = new Map<number, number>();
  const body = [undefined, ...fixings].map((fixing) => {
    const slots = [...operands.keys()];
    if (fixing)
      constants.set((slots[fixing[0]] = scalars.push(operands[fixing[0]]) - 1), fixing[1]);
    const [a, b = a, c = a] = slots;
    return { kind: "apply", to: scalars.push(primitive.result) - 1, primitive, a, b, c } as const;
  });
  const parameters = [...operands.keys()];
  const bare = {
    inputs: new Map(),
    memories: [],
    lent: [],
    labelCount: 0,
    loopCount: 0,
    derivatives: [],
  };
  const code = { ...bare, scalars, constants, parameters, result: body.map(({ to }) => to), body };
  return { code, fixings: [undefined, ...fixings] };
}

test.each(EVERY_PRIMITIVE.map((own) => [`${own.name}(${own.operands.join(", ")})`, own] as const))(
  "compiled %s gives the reference's bits",
  (_, primitive) => {
    const corners = primitive.operands.reduce<number[][]>(
      (lists, kind) => lists.flatMap((list) => cornersOf(kind).map((x) => [...list, x])),
      [[]],
    );
    const drawn = fc.sample(fc.tuple(...primitive.operands.map(anchorOf)), {
      seed: 1,
      numRuns: RUNS,
    });
    const cases = [...corners, ...drawn];
    const { code, fixings } = codeFor(primitive);
    const batch = emptyBatch(code, Math.ceil(cases.length / 4));
    for (const [lane, values] of cases.entries()) setParameters(batch, lane, values);
    compiledBackend(code, { inputs: [], memories: [], loopLimit: 1 }).shade(batch);

    const wrong = [];
    for (const [lane, values] of cases.entries()) {
      for (const [index, fixing] of fixings.entries()) {
        const [a, b, c] = fixing ? values.with(...fixing) : values;
        const [found, wanted] = [
          resultOf(batch, fixings.length, lane, index),
          primitive.value(a, b, c),
        ];
        if (!Object.is(found, wanted)) wrong.push({ a, b, c, fixing, found, wanted });
      }
    }
    expect(wrong.slice(0, 3)).toEqual([]);
  },
  600_000,
);
