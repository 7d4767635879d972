import { strideOf } from "../language/layout";
import { conversion } from "../ops/scalar/convert";
import { type Type, concreteScalar, scalarCount, scalarsOf } from "../ops/types";
import { at } from "../text/lists";
import type { Builder } from "./builder";
import type { Address, Slot, SlotRange } from "./code";
import { type Shared, readShared, writeShared } from "./shared-memory";

/** Where a reference points: at `start`, plus the value of `dynamic.offset` if there is one. */
export interface Place {
  readonly start: Slot;
  readonly dynamic?: { readonly offset: Slot; readonly stride: number };
  readonly within?: SlotRange;
  /** Set if it is in a memory, and not among the slots. */
  readonly shared?: Shared;
  /** Nothing writes here while the shader runs. */
  readonly isReadOnly?: boolean;
}

export function placeOver(slots: readonly Slot[], isReadOnly = false): Place {
  const start = at(slots, 0);
  return { start, within: { start, count: slots.length }, isReadOnly };
}

export function shifted(place: Place, by: number): Place {
  return { ...place, start: place.start + by };
}

/** From one element of this type to the next, in the units that the place is counted in. */
export function strideIn({ shared }: Place, element: Type): number {
  return shared ? strideOf(element) : scalarCount(element);
}

/** An index out of bounds takes the last element, as it does in Dawn. */
export function indexed(
  builder: Builder,
  place: Place,
  index: Slot,
  last: Slot,
  stride: number,
): Place {
  const word = (value: number): Slot => builder.constant(value, "u32");
  const unsigned =
    builder.scalarAt(index) === "u32"
      ? index
      : builder.applyPrimitive(conversion("i32", "u32"), [index]);
  const offset = builder.apply("mul", builder.apply("min", unsigned, last), word(stride));
  if (!place.dynamic) return { ...place, dynamic: { offset, stride } };
  const total = builder.apply("add", place.dynamic.offset, offset);
  return {
    ...place,
    dynamic: { offset: total, stride: commonDivisor(stride, place.dynamic.stride) },
  };
}

/** The place as a number, to pass to a function. */
export function pointerTo(builder: Builder, { start, dynamic }: Place): Slot {
  const base = builder.constant(start, "u32");
  return dynamic ? builder.apply("add", base, dynamic.offset) : base;
}

export function throughPointer(pointer: Slot, shared?: Shared): Place {
  return { start: 0, dynamic: { offset: pointer, stride: 1 }, shared };
}

export function loadFrom(builder: Builder, place: Place, type: Type): Slot[] {
  if (place.shared) return readShared(builder, place, place.shared, type);
  return addressesOf(place, type).map((address) => {
    if (typeof address === "number") return place.isReadOnly ? address : builder.read(address);
    const to = builder.slot(address.scalar);
    builder.emit({ kind: "load", to, address });
    return to;
  });
}

export function storeTo(builder: Builder, place: Place, type: Type, values: readonly Slot[]): void {
  if (place.shared) {
    writeShared(builder, place, place.shared, type, values);
    return;
  }
  for (const [index, address] of addressesOf(place, type).entries()) {
    if (typeof address === "number") builder.assign([address], [at(values, index)]);
    else builder.emit({ kind: "store", from: at(values, index), address });
  }
}

function addressesOf({ start, dynamic, within }: Place, type: Type): (Slot | Address)[] {
  return scalarsOf(type).map((scalar, index) =>
    dynamic
      ? { base: start + index, ...dynamic, scalar: concreteScalar(scalar), within }
      : start + index,
  );
}

export function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
