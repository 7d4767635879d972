import { typeName } from "../ops/types";
import { type Json, toJson } from "../scene/json";
import { globalIdOf } from "../scene/turns";
import type { NamedValue, Printed, Printout } from "./printout";

/** A printout as programs are given it. `spell` is how a number is written. */
export function printoutData<N extends number | string>(
  printout: Printout,
  spell: (value: number) => N,
) {
  const valuesData = (values: readonly NamedValue[]) =>
    values.map(({ name, type, flat }) => ({
      name,
      type: typeName(type),
      value: toJson(type, flat, spell),
    }));
  const printedData = ({ prints, hazards }: Printed) => ({
    prints: prints.map(({ file, line, expression, type, hits }) => ({
      file,
      line,
      expression,
      type: typeName(type),
      hits: hits.values.map((flat): Json => toJson(type, flat, spell)),
      ...(hits.dropped > 0 && { dropped: hits.dropped }),
    })),
    ...(hazards && {
      hazards: hazards.map(({ file, line, column, kind, operands }) => ({
        file,
        line,
        column,
        kind,
        operands: operands.map(({ type, value }) => toJson(type, value, spell)),
      })),
    }),
  });

  const { entry, color, outputs, triangle, writer } = printout;
  return {
    entry,
    color: color?.map(spell) ?? null,
    ...printedData(printout),
    ...(outputs && { outputs: valuesData(outputs) }),
    ...(triangle && {
      inputs: valuesData(triangle.inputs),
      vertices: triangle.corners.map((corner) => ({
        vertex: corner.vertex,
        instance: corner.instance,
        ...printedData(corner),
        outputs: valuesData(corner.outputs),
      })),
      fragments: triangle.fragments.map((fragment) => ({
        triangle: fragment.triangle,
        instance: fragment.instance,
        depth: spell(fragment.depth),
        color: fragment.color?.map(spell) ?? null,
      })),
      ...(triangle.dropped > 0 && { droppedFragments: triangle.dropped }),
    }),
    ...(writer && {
      writer: {
        invocation: [...globalIdOf(writer.invocation)],
        ...(writer.invocation[3] !== undefined && { dispatch: writer.invocation[3] }),
        hasRivals: writer.hasRivals,
      },
    }),
  };
}
