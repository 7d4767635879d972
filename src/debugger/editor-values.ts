import { type Place, linkedOffset, placeOf, writtenFiles, writtenText } from "../dialects/places";
import type { Expression, Value } from "../language/program";
import { contentsOf, expressionsIn } from "../language/walk";
import { attempt } from "../text/diagnostic";
import { type Span, covers } from "../text/span";
import type { Debuggee } from "./debuggee";
import type { Expressions } from "./expressions";
import { type Frame, isVisible, localsAt } from "./frames";
import { inputPath } from "./guesses";
import { type Entry, entryOf, returned } from "./scopes";

const ACCESSES: readonly Expression["kind"][] = [
  "name",
  "member",
  "swizzle",
  "index",
  "dereference",
];

/** What is written at the ends of lines: each local at its declaration, and what the present statement names. */
export function inlineEntries(debuggee: Debuggee, frame: Frame): { place: Place; entry: Entry }[] {
  const { shader, trace } = debuggee;
  const { site } = frame;
  const here = placeOf(shader.source, frame.span);
  const locals = new Map(localsAt(site));
  const declared = [...locals].map(([value, binding]) => ({
    value,
    place: placeOf(shader.source, value.nameSyntax.span),
    entry: entryOf(debuggee, value, binding),
  }));
  const all = site.owner ? contentsOf(site.owner.declaration).expressions : [];
  const statement = all.filter(({ syntax }) => covers(site.span, syntax.span));
  const named = [...new Set(valuesIn(statement))].flatMap((value) => {
    const binding = locals.get(value) ?? trace.traced.context.bindings.get(value);
    const isThere = declared.some((own) => own.value === value && own.place.line === here.line);
    if (!binding || "handle" in binding || isThere || !isVisible(value, site)) return [];
    const path = locals.has(value) ? undefined : inputPath(value);
    return { place: here, entry: { ...entryOf(debuggee, value, binding), path } };
  });
  const results = returned(debuggee, frame).map((entry) => ({ place: here, entry }));
  return [...results, ...declared, ...named];
}

/**
 * What to evaluate for a hover. Nothing, unless each name in it means in this frame what it means
 * where it is written. An operation counts only in the present statement, whose operands are at hand.
 */
export function hoveredAt(
  { shader: { source, program } }: Debuggee,
  expressions: Expressions,
  { site }: Frame,
  { file, line, column }: Pick<Place, "file" | "line" | "column">,
): { place: Place; text: string } | undefined {
  const { lines } = writtenFiles(source).find((own) => own.file === file) ?? {};
  if (!lines || line < 1 || line > lines.count) return undefined;
  const offset = linkedOffset(source, file, lines.start(line) + column - 1);
  if (offset === undefined) return undefined;
  const holds = ({ start, end }: Span): boolean => start <= offset && offset < end;

  const within = program.functions.find(({ span }) => holds(span));
  const { statements = [], expressions: written = [] } = within ? contentsOf(within) : {};
  const declared = [
    ...program.globals,
    ...(within?.parameters ?? []),
    ...statements.flatMap((own) => (own.kind === "declare" ? own.declared : [])),
  ].find(({ nameSyntax }) => holds(nameSyntax.span));
  const expression = written.findLast(({ syntax }) => holds(syntax.span));
  const isAccess = expression && ACCESSES.includes(expression.kind);
  const isPresent = expression && !expression.constant && covers(site.span, expression.syntax.span);
  const span =
    declared?.nameSyntax.span ?? (isAccess || isPresent ? expression.syntax.span : undefined);
  if (!span) return undefined;

  const text = writtenText(source, span);
  const checked = attempt([], () => expressions.check(text, site));
  if (!checked) return undefined;
  const meant = declared ? [declared] : valuesIn(expression ? expressionsIn(expression) : []);
  const found = valuesIn(expressionsIn(checked));
  const isSame = found.length === meant.length && found.every((own, index) => own === meant[index]);
  return isSame ? { place: placeOf(source, span), text } : undefined;
}

function valuesIn(expressions: readonly Expression[]): Value[] {
  return expressions.flatMap((own) => (own.kind === "name" ? own.value : []));
}
