// Each instruction as a function from its operands' code to its own. Relaxed SIMD is left out,
// since its results differ between machines.

import { type Wasm, signed, unsigned } from "./encoding";

type Operator = (...operands: Wasm[]) => Wasm;

const simd = (opcode: number): Wasm => [0xfd, unsigned(opcode)];

function operators<Name extends string>(
  encode: (opcode: number) => Wasm,
  opcodes: Record<Name, number>,
): Record<Name, Operator> {
  const entries = Object.entries<number>(opcodes).map(([name, opcode]) => {
    const code = encode(opcode);
    return [name, (...operands: Wasm[]): Wasm => [operands, code]];
  });
  return Object.fromEntries(entries) as Record<Name, Operator>;
}

/** The address is a fixed offset plus a computed one. */
const loader =
  (code: Wasm) =>
  (offset: number, address: Wasm = i32.const(0)): Wasm => [address, code, 0, unsigned(offset)];
const storer =
  (code: Wasm) =>
  (offset: number, value: Wasm, address: Wasm = i32.const(0)): Wasm => [
    [address, value],
    [code, 0, unsigned(offset)],
  ];
const laneAccess =
  (code: Wasm) =>
  (offset: number, address: Wasm, vector: Wasm, lane: number): Wasm => [
    [address, vector],
    [code, 0, unsigned(offset), lane],
  ];

export const i32 = {
  const: (value: number): Wasm => [0x41, signed(value | 0)],
  load: loader(0x28),
  store: storer(0x36),
  store8: storer(0x3a),
  select: (when: Wasm, then: Wasm, otherwise: Wasm): Wasm => [then, otherwise, when, 0x1b],
  ...operators((opcode) => opcode, {
    ...{ eqz: 0x45, eq: 0x46, ne: 0x47, ltS: 0x48, ltU: 0x49, gtS: 0x4a, geS: 0x4e },
    ...{ clz: 0x67, ctz: 0x68, popcnt: 0x69, add: 0x6a, sub: 0x6b, mul: 0x6c },
    ...{ and: 0x71, or: 0x72, shl: 0x74, shrS: 0x75, shrU: 0x76 },
  }),
};

export const v128 = {
  zero: [simd(0x0c), new Array<number>(16).fill(0)] as Wasm,
  load: loader(simd(0x00)),
  load32Splat: loader(simd(0x09)),
  load64Splat: loader(simd(0x0a)),
  store: storer(simd(0x0b)),
  load32Lane: laneAccess(simd(0x56)),
  store32Lane: laneAccess(simd(0x5a)),
  /** Picks four 32-bit lanes, of which 0 to 3 are the first vector's and 4 to 7 the second's. */
  shuffle: (a: Wasm, b: Wasm, lanes: readonly number[]): Wasm => [
    [a, b, simd(0x0d)],
    lanes.map((lane) => [0, 1, 2, 3].map((byte) => lane * 4 + byte)),
  ],
  select: (when: Wasm, then: Wasm, otherwise: Wasm): Wasm => [then, otherwise, when, simd(0x52)],
  ...operators(simd, { not: 0x4d, and: 0x4e, andNot: 0x4f, or: 0x50, xor: 0x51 }),
};

export const i32x4 = {
  lane: (vector: Wasm, lane: number): Wasm => [vector, simd(0x1b), lane],
  withLane: (vector: Wasm, lane: number, value: Wasm): Wasm => [vector, value, simd(0x1c), lane],
  ...operators(simd, {
    ...{ splat: 0x11, eq: 0x37, ne: 0x38, ltS: 0x39, ltU: 0x3a, leS: 0x3d, leU: 0x3e },
    ...{ abs: 0xa0, neg: 0xa1, bitmask: 0xa4, shl: 0xab, shrS: 0xac, shrU: 0xad },
    ...{ add: 0xae, sub: 0xb1, mul: 0xb5, minS: 0xb6, minU: 0xb7, maxS: 0xb8, maxU: 0xb9 },
    ...{ fromF32S: 0xf8, fromF32U: 0xf9 },
  }),
};

export const i64x2 = operators(simd, { shl: 0xcb, shrU: 0xcd });

export const f32x4 = operators(simd, {
  ...{ eq: 0x41, ne: 0x42, lt: 0x43, le: 0x45, demote: 0x5e },
  ...{ ceil: 0x67, floor: 0x68, trunc: 0x69, nearest: 0x6a, sqrt: 0xe3 },
  ...{ add: 0xe4, sub: 0xe5, mul: 0xe6, div: 0xe7, pmin: 0xea, pmax: 0xeb },
  ...{ fromI32: 0xfa, fromU32: 0xfb },
});

export const f64x2 = operators(simd, {
  ...{ eq: 0x47, lt: 0x49, le: 0x4b, promote: 0x5f, floor: 0x75, trunc: 0x7a, sqrt: 0xef },
  ...{ add: 0xf0, sub: 0xf1, mul: 0xf2, div: 0xf3, pmin: 0xf6, pmax: 0xf7 },
  ...{ fromI32: 0xfe, fromU32: 0xff },
});

export const call = (index: number, ...operands: Wasm[]): Wasm => [operands, 0x10, unsigned(index)];

export const fillWithZeros = (address: Wasm, bytes: Wasm): Wasm => [
  [address, i32.const(0), bytes],
  [0xfc, 0x0b, 0],
];

/** Nonzero if a mask has a lane that is on. */
export const anyLane = i32x4.bitmask;
export const noLane = (mask: Wasm): Wasm => i32.eqz(anyLane(mask));

export const VECTOR_BYTES = 16;
