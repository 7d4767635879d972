import type { Expression } from "../language/program";
import { type Type, concreteScalar, scalarsOf } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import type { Builder } from "./builder";
import type { AtomicOperation, Slot } from "./code";
import { type Place, loadFrom, storeTo } from "./places";
import { wordAddress } from "./shared-memory";

/** `arrayLength`, `workgroupUniformLoad` or an atomic, given what it points at and its other values. */
export function lowerPointerCall(
  builder: Builder,
  { name, syntax: { span } }: Extract<Expression, { kind: "operation" }>,
  { place, type }: { readonly place: Place; readonly type: Type },
  values: readonly Slot[],
): Slot[] {
  const { shared } = place;
  if (!shared) throw new SourceError(`\`${name}\` needs storage or workgroup memory.`, span);
  switch (name) {
    case "arrayLength":
      return [shared.length];
    case "atomicLoad":
      return loadFrom(builder, place, type);
    case "atomicStore":
      storeTo(builder, place, type, values);
      return [];
    case "workgroupUniformLoad": {
      builder.emit({ kind: "barrier", span });
      const slots = loadFrom(builder, place, type);
      builder.emit({ kind: "barrier", span });
      return slots;
    }
  }
  const to = builder.slot(concreteScalar(at(scalarsOf(type), 0)));
  const [first, second] = [at(values, 0), values[1]];
  const atomic = {
    kind: "atomic",
    memory: shared.memory,
    to,
    ...wordAddress(builder, place),
  } as const;
  if (second === undefined) {
    const operation = name.slice("atomic".length).toLowerCase() as AtomicOperation;
    builder.emit({ ...atomic, operation, from: first });
    return [to];
  }
  builder.emit({ ...atomic, operation: "exchange", expected: first, from: second });
  return [to, builder.apply("eq", to, first)];
}
