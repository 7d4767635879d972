import { usesOf } from "../language/flow";
import type { Block, Expression, FunctionDeclaration, Program } from "../language/program";
import { loopsOf } from "../language/walk";
import { type Print, snippetsReached } from "../prints/print";
import { toVariable } from "../scene/variables";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { Builder } from "./builder";
import type { Code, Routine, Slot } from "./code";
import type { Lowering, NumberedPrint } from "./context";
import { lowerSnippets } from "./lower-expression";
import { type Frame, lowerBlock, lowerVariable } from "./lower-statement";
import { placeOver, throughPointer } from "./places";

/**
 * Lowers an entry point. Given prints, even none, the code also reports hits and hazards.
 * Throws a SourceError that names any construct which the IR cannot hold.
 */
export function lower(
  program: Program,
  entry: FunctionDeclaration,
  prints?: readonly Print[],
): Code {
  const builder = new Builder();
  const routines = new Map<FunctionDeclaration, Routine>();
  const context: Lowering = {
    builder,
    bindings: new Map(),
    loops: new Map(loopsOf(program).map((loop, index) => [loop, index])),
    lent: new Set(),
    derivatives: [],
    observed: prints && byAnchor(prints),
    routineFor: (declaration) => {
      const routine = routines.get(declaration) ?? lowerRoutine(context, declaration);
      routines.set(declaration, routine);
      return routine;
    },
  };

  const inputs = new Map<string, Slot>();
  const { values } = usesOf([entry, ...snippetsReached(entry, prints ?? [])]);
  const body = builder.detached(() => {
    for (const global of program.globals.filter(
      (value) => values.has(value) && value.kind !== "const",
    )) {
      if (global.memory?.space === "private") lowerVariable(context, global);
      const variable = toVariable(global);
      if (global.memory?.space !== "private" && (!variable || variable.space === "storage"))
        throw new SourceError(
          `The CPU engine cannot supply \`${global.name}\`.`,
          global.nameSyntax.span,
        );
      if (!variable) continue;
      const slots = builder.slotsFor(global.type);
      inputs.set(global.name, at(slots, 0));
      context.bindings.set(global, global.memory ? { place: placeOver(slots, true) } : { slots });
    }
    lowerSnippets(context, context.observed?.get("start") ?? []);
    builder.emit({ kind: "call", routine: context.routineFor(entry), span: entry.nameSyntax.span });
  });

  const { parameters, result } = context.routineFor(entry);
  const { scalars, constants, labelCount } = builder;
  const { derivatives, lent, loops } = context;
  return {
    scalars,
    constants,
    inputs,
    memories: [],
    lent: [...lent],
    parameters: parameters.flat(),
    result,
    body,
    labelCount,
    loopCount: loops.size,
    derivatives,
  };
}

function lowerRoutine(context: Lowering, declaration: FunctionDeclaration): Routine {
  const { builder, bindings } = context;
  const names: Frame["names"] = [];
  const parameters = declaration.parameters.map((parameter) => {
    const { name, type, span } = parameter;
    const slots = type.kind === "pointer" ? [builder.slot("u32")] : builder.slotsFor(type);
    bindings.set(
      parameter,
      type.kind === "pointer" ? { place: throughPointer(at(slots, 0)) } : { slots },
    );
    names.push({ name, type, span, slots });
    return slots;
  });
  const result = builder.slotsFor(declaration.result);
  const body = builder.detached(() => {
    builder.block((label) => {
      lowerBlock(context, declaration.body, { result, names, return: label });
      // A guard can end a loop that would only have left by `return`.
      builder.assign(result, builder.zeros(result));
    });
  });
  return { name: declaration.name, parameters, result, names, body };
}

function byAnchor(prints: readonly Print[]): Lowering["observed"] {
  const anchored = new Map<Expression | Block | "start", NumberedPrint[]>();
  for (const [index, print] of prints.entries()) {
    const { placement } = print;
    const single =
      placement.kind === "with"
        ? placement.carrier
        : placement.kind === "point"
          ? placement.block
          : "start";
    for (const anchor of placement.kind === "around" ? placement.carriers : ([single] as const)) {
      anchored.set(anchor, [...(anchored.get(anchor) ?? []), { print, index }]);
    }
  }
  return anchored;
}
