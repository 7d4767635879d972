import { strideOf } from "../language/layout";
import type { Program, Value } from "../language/program";
import { type Type, concreteScalar, partsOf } from "../ops/types";
import { toWord } from "../ops/words";
import {
  type Assignments,
  capacityOf,
  elementIn,
  hasListableElements,
  isSizedLate,
} from "./assignments";
import { isClusterTable, isMeshTable } from "./bevy-values";
import type { Supplied } from "./inputs";
import type { Option } from "./option";
import { type Part, isTable, leavesOf, nameOf, wholeOf } from "./paths";
import type { Fill, Patch, Table } from "./resources";
import { type Choice, type Settings, guessed, toOption, usual } from "./settings";
import { type Usage, valueIn } from "./usage";

const FILLS = {
  choices: ["guess", "zeros", "ramp", "random"],
  extensions: ["json", "bin"],
  typed: "text",
} as const;

/** Every array in a storage buffer, with its length and contents. */
export function reflectTables(
  program: Program,
  supplied: Supplied,
  assignments: Assignments,
  usage: Usage,
  settings: Settings,
  hostBytes: number | undefined,
): { tables: Table[]; options: Option[] } {
  const buffers = [...supplied].filter(([, { space }]) => space === "storage");
  const reflected = buffers.flatMap(([value, variable]) =>
    leavesOf(wholeOf(variable))
      .filter(isTable)
      .map((part) => {
        const [name, element] = [nameOf(part), elementIn(part)];
        const filling = assignments.fills.get(name);
        const fill =
          filling ??
          (hostBytes || !hasListableElements(part)
            ? usual<Fill>({ kind: "zeros" }, "zeros")
            : guessFill(value, usage));
        const room =
          hostBytes && Math.max(1, Math.floor((hostBytes - part.offset) / strideOf(element)));
        const count = part.type.kind === "array" ? part.type.count : undefined;
        const counted = count ?? filling?.count;
        const length: Choice<Table["length"]> =
          assignments.lengths.get(name) ??
          (counted
            ? usual(counted)
            : guessed(room ?? guessLength(program, value, usage, capacityOf(part))));
        const table: Table = {
          name,
          variable: variable.name,
          element,
          offset: part.offset,
          stride: strideOf(element),
          length: length.value,
          fill: fill.value,
          patches: patchesIn(part, length.value, assignments, settings),
        };
        const control = { choices: ["pixels"], typed: "count" } as const;
        const options = [
          toOption({ name, owner: name, label: "contents", control: FILLS }, fill),
          toOption({ name: `${name}.length`, owner: name, label: "length", control }, length),
        ];
        return { table, options: options.slice(0, isSizedLate(part.type) ? 2 : 1) };
      }),
  );
  return {
    tables: reflected.map(({ table }) => table),
    options: reflected.flatMap(({ options }) => options),
  };
}

/** What a shader only writes, or counts in, starts at zero. */
function guessFill(value: Value, usage: Usage): Choice<Fill> {
  const counts = holdsAtomic(value.type) || isClusterTable(value.name);
  const kind = counts || !usage.isRead(value) ? "zeros" : "guess";
  return guessed({ kind }, kind);
}

function guessLength(
  program: Program,
  value: Value,
  usage: Usage,
  capacity: number,
): Table["length"] {
  const isIndexedBy = (origin: string): boolean =>
    usage.indexedBy(origin).some((access) => valueIn(access) === value);
  if (isIndexedBy("position") || isIndexedBy("row")) return "pixels";
  if (program.functions.some(({ stage }) => stage === "compute")) return Math.min(1024, capacity);
  if (isMeshTable(value.type)) return 1;
  // Such a table is likely to be run through at every pixel, as lights are.
  const isMeasured = usage.calls(/^arrayLength$/).some((call) => valueIn(call) === value);
  return Math.min(isMeasured || isIndexedBy("instance_index") ? 16 : 1024, capacity);
}

function patchesIn(
  table: Part,
  length: Table["length"],
  assignments: Assignments,
  settings: Settings,
): Patch[] {
  const end = length === "pixels" ? Infinity : table.offset + length * strideOf(elementIn(table));
  return [...assignments.scalarsOf(table.variable)].flatMap(([offset, set]): Patch[] => {
    const { scalar, value, setting } = set;
    if (offset >= end && isSizedLate(table.type)) {
      const fault = `Cannot set \`${setting.name}\`: \`${nameOf(table)}\` has ${length} elements.`;
      settings.reject(setting, fault, nameOf(table));
    }
    if (offset < table.offset || offset >= end) return [];
    return [{ offset, scalar: concreteScalar(scalar), word: toWord(Number(value), scalar) }];
  });
}

function holdsAtomic(type: Type): boolean {
  if (type.kind === "array") return holdsAtomic(type.element);
  return type.kind === "atomic" || (type.kind === "struct" && partsOf(type).some(holdsAtomic));
}
