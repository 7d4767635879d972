import { afterAll, beforeAll, expect, test } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { analyze } from "../../src/language/analyze";
import { textureSignature } from "../../src/ops/builtins/textures";
import type { Known } from "../../src/ops/fold";
import { OPERATIONS } from "../../src/ops/operations";
import { type Type, isFloat, partsOf, scalarsOf, typeName } from "../../src/ops/types";
import { times } from "../../src/text/lists";
import { INVALID_WGSL } from "../support/invalid-wgsl";
import { FILE, unmark } from "../support/marked-text";
import { mutated, seededDice } from "../support/mutate";
import { VALID_WGSL } from "../support/valid-wgsl";
import { VARIED_SHADERS } from "../support/varied-shaders";

let device: GPUDevice;
beforeAll(async () => {
  device = await (await requestDawnAdapter()).requestDevice();
});
afterAll(() => device.destroy());

async function dawnError(code: string): Promise<string | undefined> {
  device.pushErrorScope("validation");
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  await device.popErrorScope();
  return messages.find(({ type }) => type === "error")?.message;
}

const ourError = (code: string): string | undefined => analyze(FILE, code).diagnostics[0]?.message;

test("Dawn accepts the snippets that we do", async () => {
  for (const code of VALID_WGSL) {
    expect([await dawnError(code), ourError(code)], code).toEqual([undefined, undefined]);
  }
});

test("Dawn rejects the snippets that we do", async () => {
  for (const code of INVALID_WGSL.map(([marked]) => unmark(marked).text)) {
    expect([await dawnError(code), ourError(code)], code).not.toContain(undefined);
  }
});

test("we accept every mutant that Dawn does", async () => {
  const roll = seededDice(1);
  const originals = [
    ...VALID_WGSL,
    ...Object.values(VARIED_SHADERS).flatMap((text) => times(30, () => text)),
  ];
  let accepted = 0;
  for (const code of originals.flatMap((text) => times(6, () => mutated(text, roll)))) {
    if (await dawnError(code)) continue;
    expect(ourError(code), code).toBeUndefined();
    accepted++;
  }
  expect(accepted).toBeGreaterThan(100);
});

const INTEGERS = ["0", "1", "2", "3", "-1", "-7", "31", "255", "16777217", "-2147483648"];
const FLOATS = ["0.0", "0.5", "-0.5", "1.0", "1.5", "2.5", "-2.5", "0.125", "7.25", "100.0"];
const SCALARS = [
  INTEGERS,
  FLOATS,
  INTEGERS.map((digits) => `i32(${digits})`),
  FLOATS.map((digits) => `${digits}f`),
  ["0u", "1u", "2u", "5u", "31u", "0xffffffffu", "0x80ff7f01u"],
  ["true", "false"],
];
/** Each constructor of an argument, and how many scalars it takes. */
const SHAPES = [
  ["", 1],
  ["", 1],
  ["vec2", 2],
  ["vec3", 3],
  ["vec4", 4],
  ["mat2x2", 4],
] as const;
const CONVERSIONS = ["f32", "i32", "u32", "bool", "vec2f", "vec2u", "bitcast<u32>", "bitcast<i32>"];

/** A use of the operation on constants, which mostly agree in type and shape. */
function randomUse(name: string, roll: (sides: number) => number): string {
  const pick = <T>(list: readonly T[]): T => list[roll(list.length)];
  const arity = OPERATIONS.get(name)?.signatures[0].split(", ").length ?? 1;
  const [usualScalars, usualShape] = [pick(SCALARS), pick(SHAPES)];
  const args = times(arity, () => {
    const scalars = roll(3) ? usualScalars : pick(SCALARS);
    const [constructor, size] = roll(4) ? usualShape : SHAPES[0];
    return `${constructor}(${times(size, () => pick(scalars)).join(", ")})`;
  });
  if (name.startsWith("unary ")) return `${name.at(-1)}${args[0]}`;
  return /^\w/.test(name) ? `${name}(${args.join(", ")})` : args.join(` ${name} `);
}

function scalarPaths(path: string, type: Type): string[] {
  if (type.kind === "scalar") return [path];
  return partsOf(type).flatMap((part, index) =>
    scalarPaths(
      type.kind === "struct" ? `${path}.${type.members[index].name}` : `${path}[${index}]`,
      part,
    ),
  );
}

/** Assertions that hold only if `c` has this type and, within rounding, this value. */
function assertionsFor(type: Type, flat: readonly Known[]): string[] {
  return scalarPaths("c", type).flatMap((path, index) => {
    const [scalar, value] = [scalarsOf(type)[index], flat[index]];
    if (scalar === "bool") return `${path} == ${Boolean(value)}`;
    const one = `(${path} * 0 + 1)`;
    // Only an abstract number keeps all these digits.
    if (scalar === "abstract-int") return [`${path} == ${value}`, `${one} << 40 > 0`];
    if (!isFloat(scalar)) return `${path} == ${scalar}(${value})`;
    const slack = Math.abs(Number(value)) * (scalar === "f32" ? 3e-7 : 1e-13);
    return [
      `abs(${path} - ${Number(value).toExponential()}) <= ${slack.toExponential()}`,
      `${one} + 1e-10 ${scalar === "f32" ? "==" : ">"} 1`,
    ];
  });
}

const foldable = [...OPERATIONS].filter(([, row]) => row.value).map(([name]) => name);

test.each([...foldable, ...CONVERSIONS])("%s folds to Dawn's type and value", async (name) => {
  const roll = seededDice(name.length);
  let compared = 0;
  for (let tries = 0; tries < 600 && compared < 8; tries++) {
    const code = `const c = ${randomUse(name, roll)};`;
    const [theirs, { program, diagnostics }] = [await dawnError(code), analyze(FILE, code)];
    if (theirs) {
      if (theirs.startsWith("no matching")) expect(program, code).toBeUndefined();
      continue;
    }
    expect(diagnostics, code).toEqual([]);
    const [{ type, initializer }] = program.globals;
    const checks = assertionsFor(type, initializer.constant).map(
      (holds) => `const_assert ${holds};`,
    );
    expect(await dawnError(code + checks.join("")), code + checks.join("\n")).toBeUndefined();
    compared++;
  }
  expect(compared).toBeGreaterThan(0);
});

test("a texture builtin takes just what Dawn's takes", async () => {
  const sampled = ["1d", "2d", "2d_array", "3d", "cube", "cube_array", "multisampled_2d"];
  const textures = [
    ...sampled.flatMap((shape) => [`texture_${shape}<f32>`, `texture_${shape}<u32>`]),
    ...["2d", "2d_array", "cube", "cube_array", "multisampled_2d"].map(
      (shape) => `texture_depth_${shape}`,
    ),
    ...["1d<r32uint, read>", "2d_array<r32float, write>", "3d<r32sint, read_write>"].map(
      (rest) => `texture_storage_${rest}`,
    ),
    "texture_external",
  ].map((name) => analyze(FILE, `@group(0) @binding(0) var t: ${name};`).program.globals[0].type);
  const spelled = ({ role, types }) =>
    role === "texture"
      ? "t"
      : role === "sampler"
        ? `a_${typeName(types[0])}`
        : `${typeName(types[0])}()`;
  const names =
    `Dimensions NumLayers NumLevels NumSamples Load Store Sample SampleLevel SampleBias SampleGrad
    SampleCompare SampleCompareLevel Gather GatherCompare SampleBaseClampToEdge`.split(/\s+/);
  for (const name of names.map((rest) => `texture${rest}`)) {
    // What suits one kind of texture is tried on every kind.
    const lists = textures.flatMap((type) => {
      const args = textureSignature(name, type)?.parameters.map(spelled);
      return args ? [args.join(), args.slice(0, -1).join()] : [];
    });
    for (const list of new Set(lists)) {
      for (const type of textures) {
        const code = `fn f(t: ${typeName(type)}, a_sampler: sampler, a_sampler_comparison: sampler_comparison) {
          ${name === "textureStore" ? "" : "_ ="} ${name}(${list}); }`;
        expect(Boolean(ourError(code)), code).toBe(Boolean(await dawnError(code)));
      }
    }
  }
});
