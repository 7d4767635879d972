import { BIT_BUILTINS } from "./builtins/bits";
import { COLLECTIVE_BUILTINS } from "./builtins/collective";
import { GEOMETRY_BUILTINS } from "./builtins/geometry";
import { MATRIX_BUILTINS } from "./builtins/matrices";
import { NUMERIC_BUILTINS } from "./builtins/numeric";
import { OPERATORS } from "./builtins/operators";
import type { Row } from "./builtins/row";
import type { Term } from "./term";
import { type Type, scalarsOf } from "./types";

/** Every operator, and every builtin that takes plain values, by name. */
export const OPERATIONS: ReadonlyMap<string, Row> = new Map(
  Object.entries({
    ...OPERATORS,
    ...NUMERIC_BUILTINS,
    ...GEOMETRY_BUILTINS,
    ...MATRIX_BUILTINS,
    ...BIT_BUILTINS,
    ...COLLECTIVE_BUILTINS,
  }),
);

/** A term for each scalar of each parameter, numbered through them all. */
export function argumentTerms(parameters: readonly Type[]): Term[][] {
  let index = 0;
  return parameters.map((type) =>
    scalarsOf(type).map((scalar): Term => ({ kind: "argument", index: index++, scalar })),
  );
}
