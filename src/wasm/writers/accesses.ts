import { EACH_LANE } from "../../cpu/shading";
import type { AtomicOperation } from "../../ir/code";
import type { ScalarKind } from "../../ops/primitive";
import { at } from "../../text/lists";
import type { Wasm } from "../assembler/encoding";
import type { FunctionWriter } from "../assembler/function";
import { anyLane, i32, i32x4, v128 } from "../assembler/instructions";
import type { Operand } from "../forms/primitives";
import type { StepOf } from "../passes/steps";

/** A vector's worth of places: `base`, plus `start`, plus each lane's offset shifted left. */
export interface Places {
  readonly base: number;
  readonly start: Wasm;
  readonly offset: Operand;
  readonly shift: number;
}

function addressIn({ start, offset, shift }: Places, lane: number): Wasm {
  const own = i32x4.lane(offset.code, offset.isUniform ? 0 : lane);
  return i32.add(start, i32.shl(own, i32.const(shift)));
}

/** In a table of slots, lanes lie side by side, `spacing` bytes apart. */
function gather(places: Places, spacing: number): Wasm {
  return EACH_LANE.slice(1).reduce<Wasm>(
    (vector, lane) =>
      v128.load32Lane(places.base + lane * spacing, addressIn(places, lane), vector, lane),
    v128.load32Splat(places.base, addressIn(places, 0)),
  );
}

export function loadSlots(places: Places): Wasm {
  return places.offset.isUniform ? v128.load(places.base, addressIn(places, 0)) : gather(places, 4);
}

export function storeSlots(writer: FunctionWriter, places: Places, value: Wasm, mask?: Wasm): void {
  const { base, offset } = places;
  const vector = writer.hold(mask ? v128.select(mask, value, loadSlots(places)) : value);
  writer.emit(
    offset.isUniform
      ? v128.store(base, vector, addressIn(places, 0))
      : EACH_LANE.map((lane) =>
          v128.store32Lane(base + lane * 4, addressIn(places, lane), vector, lane),
        ),
  );
}

export interface Accessing {
  readonly writer: FunctionWriter;
  /** The address of the memory's contents. */
  readonly start: Wasm;
  readonly mask: Wasm;
  /** The lanes that may change a word. */
  readonly live: Wasm;
}

/** Writes an access to a buffer, a texture or workgroup memory, and gives what it reads. */
export function writeAccess(
  { writer, start, mask, live }: Accessing,
  { access, to }: StepOf<"access">,
  [index, ...operands]: readonly Operand[],
): Wasm[] {
  if (!index) return [];
  // A lane that is not running may hold any offset.
  const offset = index.isUniform ? index : { code: writer.hold(v128.and(index.code, mask)) };
  const [base, shift] = "base" in access ? [access.base * 4, 2] : [0, 4];
  const places = { base, start: writer.hold(start, "i32"), offset, shift };
  const words = operands.map(({ code }) => code);
  const eachWriter = (write: (lane: number) => Wasm, everyLane?: (lane: number) => void): void => {
    inLanes(writer, writer.hold(anyLane(v128.and(mask, live)), "i32"), write, everyLane);
  };

  switch (access.kind) {
    case "read":
      return [offset.isUniform ? v128.load32Splat(base, addressIn(places, 0)) : gather(places, 0)];
    case "fetch":
      return transposed(
        writer,
        EACH_LANE.map((lane) => writer.hold(v128.load(0, addressIn(places, lane)))),
      );
    case "write":
      eachWriter((lane) => v128.store32Lane(base, addressIn(places, lane), at(words, 0), lane));
      return [];
    case "put": {
      const texels = transposed(writer, words).map((texel) => writer.hold(texel));
      eachWriter((lane) => v128.store(0, at(texels, lane), addressIn(places, lane)));
      return [];
    }
    case "atomic": {
      const old = writer.variable(v128.zero);
      const next = updated(access.operation, at(to, 0).scalar, old.get, words);
      eachWriter(
        (lane) => v128.store32Lane(base, addressIn(places, lane), next, lane),
        (lane) => {
          writer.set(old, v128.load32Lane(base, addressIn(places, lane), old.get, lane));
        },
      );
      return [old.get];
    }
  }
}

/** Runs a statement for each of the lanes that are set in these bits, in order. */
export function inLanes(
  writer: FunctionWriter,
  bits: Wasm,
  statement: (lane: number) => Wasm,
  before: (lane: number) => void = () => undefined,
): void {
  for (const lane of EACH_LANE) {
    before(lane);
    writer.when(i32.and(bits, i32.const(1 << lane)), () => {
      writer.emit(statement(lane));
    });
  }
}

/** Turns four lanes' texels into four channels, or back. */
export function transposed(writer: FunctionWriter, rows: readonly Wasm[]): Wasm[] {
  const woven = (first: number, lanes: number[]): Wasm =>
    writer.hold(v128.shuffle(at(rows, first), at(rows, first + 1), lanes));
  return [
    [0, 4, 1, 5],
    [2, 6, 3, 7],
  ].flatMap((lanes) => {
    const [top, bottom] = [woven(0, lanes), woven(2, lanes)];
    return [v128.shuffle(top, bottom, [0, 1, 4, 5]), v128.shuffle(top, bottom, [2, 3, 6, 7])];
  });
}

function updated(
  operation: AtomicOperation,
  scalar: ScalarKind,
  old: Wasm,
  [operand = [], expected]: readonly Wasm[],
): Wasm {
  if (operation === "exchange")
    return expected ? v128.select(i32x4.eq(old, expected), operand, old) : operand;
  const [min, max] = scalar === "i32" ? [i32x4.minS, i32x4.maxS] : [i32x4.minU, i32x4.maxU];
  return { ...v128, ...i32x4, min, max }[operation](old, operand);
}
