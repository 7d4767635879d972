import { times } from "../text/lists";
import type { Address, Code, Instruction, Slot, SlotRange } from "./code";

/** The slots whose values an instruction takes in, apart from what its bodies do. */
export function operandsOf(code: Code, instruction: Instruction): readonly Slot[] {
  switch (instruction.kind) {
    case "apply":
      return [instruction.a, instruction.b, instruction.c];
    case "copy":
    case "assign":
    case "derivative":
      return [instruction.from];
    case "load":
      return [instruction.address.offset, ...slotsInReach(code, instruction.address)];
    case "store":
      return [instruction.address.offset, instruction.from];
    case "if":
      return [instruction.condition];
    case "read":
      return [instruction.offset];
    case "write":
      return [instruction.offset, instruction.from];
    case "atomic":
      return [instruction.offset, instruction.from, instruction.expected ?? instruction.from];
    case "fetch":
      return [instruction.texel, ...instruction.place];
    case "put":
      return [instruction.texel, ...instruction.words];
    case "sample":
      return [...instruction.coordinates, ...Object.values(instruction.options).flat()];
    case "print":
      return instruction.slots;
    case "clamp":
      return instruction.components.flat();
    case "check":
      return instruction.conditions;
    default:
      return [];
  }
}

/** The slots that an instruction may give a value. A sample's are given theirs by its body. */
export function resultsOf(code: Code, instruction: Instruction): readonly Slot[] {
  if (instruction.kind === "store") return slotsInReach(code, instruction.address);
  if (instruction.kind === "fetch") return instruction.into;
  return "to" in instruction ? [instruction.to] : [];
}

/** The variables that an address may lie in. */
export function variablesOf(code: Code, { within }: Address): readonly SlotRange[] {
  return within ? [within] : code.lent;
}

export function slotsInReach(code: Code, address: Address): Slot[] {
  return variablesOf(code, address).flatMap(slotsIn);
}

export function slotsIn({ start, count }: SlotRange): Slot[] {
  return times(count, (index) => start + index);
}
