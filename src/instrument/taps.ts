import type { Source } from "../dialects/source";
import type { Block, Expression, FunctionDeclaration } from "../language/program";
import { expressionsIn } from "../language/walk";
import type { Type } from "../ops/types";
import { offsetOfPoint } from "../prints/place";
import { type Print, type Snippet, canRunIn } from "../prints/print";
import { blankComments } from "../text/comments";
import { type Edit, insertion } from "../text/edits";
import { at } from "../text/lists";
import { type Span, covers } from "../text/span";
import type { Log } from "./instrumented";
import type { Names } from "./names";
import { type Declaration, type Patch, functionText } from "./patch";
import { piecesOf, recorder } from "./recorders";

export interface Taps extends Patch {
  /** The statements that print module-scope values, for the entry point to run first. */
  readonly atStart: readonly string[];
}

/** Text to put on both sides of an expression. */
interface Wrap {
  readonly around: Expression;
  readonly open: string;
  readonly close: string;
  readonly owner: Span;
}

/** Puts a call at each print's place. Nothing is moved, and nothing that has an effect runs twice. */
export function tapPrints(
  source: Source,
  { stage }: FunctionDeclaration,
  prints: readonly Print[],
  logs: readonly Log[],
  names: Names,
): Taps {
  const statements: Edit[] = [];
  const wraps: Wrap[] = [];
  const declarations: Declaration[] = [];
  const atStart: string[] = [];
  for (const [number, print] of prints.entries()) {
    if (!canRunIn(print, stage)) continue;
    const { placement, type, span: owner } = print;
    const name = `lens_print_${number}`;
    const unmutes = placement.kind !== "around" && callsFunction(placement.value);
    declarations.push({ text: recorder(name, at(logs, number), names, unmutes), owner });
    if (placement.kind === "around") {
      wraps.push(
        ...placement.carriers.map((around) => ({ around, open: `${name}(`, close: ")", owner })),
      );
      continue;
    }

    const value = names.of(blankComments(placement.value.text));
    const args = piecesOf(type).map(({ path }) => (path ? `(${value})${path}` : value));
    const call = `${name}(${[...(unmutes ? ["lens_mute()"] : []), ...args].join(", ")})`;
    if (placement.kind === "start") atStart.push(`${call};`);
    else if (placement.kind === "point") {
      // A frame has no use for the call, which may be a long one.
      const text = unmutes ? `if lens_probing { ${call}; }` : `${call};`;
      statements.push(statementAt(source, placement.block, placement.index, text, owner));
    } else {
      const [around, then] = [placement.carrier, `lens_then_${number}`];
      declarations.push({ text: sequencer(then, type, around.type, names), owner });
      wraps.push({ around, open: `${then}(${call}, `, close: ")", owner });
    }
  }
  return { edits: [...statements, ...wrapEdits(source.code, wraps)], declarations, atStart };
}

/** WGSL has no comma operator. This function takes a recorder's result, and gives its other argument. */
function sequencer(name: string, printed: Type, carried: Type, names: Names): string {
  const [first, second] = [names.ofType(at(piecesOf(printed), 0).type), names.ofType(carried)];
  return functionText(`fn ${name}(printed: ${first}, value: ${second}) -> ${second}`, [
    "return value;",
  ]);
}

function callsFunction({ expression }: Snippet): boolean {
  return expressionsIn(expression).some(({ kind }) => kind === "call");
}

/** Next to its annotation, where no code stands between that and the print's place. */
function statementAt(source: Source, block: Block, index: number, text: string, owner: Span): Edit {
  const offset = offsetOfPoint(block, index);
  const comment = source.annotations.find(({ span }) => covers(span, owner))?.comment.start ?? -1;
  const isNext = comment > offset && source.code.slice(offset, comment).trim() === "";
  return isNext ? insertion(comment, `${text} `, owner) : insertion(offset, ` ${text}`, owner);
}

/** Where wraps start or end together, the outer one opens first and closes last. */
function wrapEdits(code: string, wraps: readonly Wrap[]): Edit[] {
  const length = ({ around: { syntax } }: Wrap): number => syntax.span.end - syntax.span.start;
  const outerFirst = wraps.toSorted((a, b) => length(b) - length(a));
  const opening = outerFirst.map(({ around, open, owner }) => {
    const { start } = around.syntax.span;
    // As in `return-x`, where the call would run into the keyword.
    return insertion(start, /\w/.test(code.charAt(start - 1)) ? ` ${open}` : open, owner);
  });
  const closing = outerFirst
    .toReversed()
    .map(({ around, close, owner }) => insertion(around.syntax.span.end, close, owner));
  return [...closing, ...opening];
}
