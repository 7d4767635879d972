import type { Address, Code, Slot, SlotRange } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { EMPTY, join } from "../ops/scalar/interval";
import type { State } from "./state";

export function load(code: Code, state: State, address: Address): Interval {
  const { lo, hi } = state.get(address.offset);
  if (lo === hi) return state.get(address.base + lo);
  return candidates(code, state, address).reduce((all, slot) => join(all, state.get(slot)), EMPTY);
}

/** Through an uncertain address, each slot that may be written may also keep its old value. */
export function store(code: Code, state: State, address: Address, value: Interval): void {
  const { lo, hi } = state.get(address.offset);
  if (lo === hi) state.set(address.base + lo, value);
  else
    for (const slot of candidates(code, state, address))
      state.set(slot, join(state.get(slot), value));
}

/** The variables that an address may lie in. */
export function variablesOf(code: Code, { within }: Address): readonly SlotRange[] {
  return within ? [within] : code.lent;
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
