import type { Address, Code, Slot } from "../../ir/code";
import { variablesOf } from "../../ir/slots";
import { joined, merged } from "../values/joining";
import type { Value } from "../values/value";
import type { State } from "./state";

export function load(code: Code, state: State, address: Address): Value {
  const offset = state.get(address.offset);
  if (offset.isSingle) return state.get(address.base + offset.lo);
  const values = candidates(code, state, address).map((slot) => state.get(slot));
  const any = merged(
    values,
    values.map(() => state.patch),
  );
  any.c = offset;
  return any;
}

/** Through an uncertain address, each slot that may be written may also keep its old value. */
export function store(code: Code, state: State, address: Address, value: Value): void {
  const { lo, hi } = state.get(address.offset);
  if (lo === hi) state.set(address.base + lo, value);
  else
    for (const slot of candidates(code, state, address))
      state.set(slot, joined(state.get(slot), value, state.patch));
}

function candidates(code: Code, state: State, address: Address): Slot[] {
  const { base, stride, scalar } = address;
  const { lo, hi } = state.get(address.offset);
  const slots: Slot[] = [];
  for (const { start, count } of variablesOf(code, address)) {
    const first = base + Math.ceil(Math.max(lo, start - base) / stride) * stride;
    const last = Math.min(base + hi, start + count - 1);
    for (let slot = first; slot <= last; slot += stride)
      if (code.scalars[slot] === scalar) slots.push(slot);
  }
  state.work += slots.length;
  return slots;
}
