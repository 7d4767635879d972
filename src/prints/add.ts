import type { Source } from "../dialects/source";
import { hasSideEffect } from "../language/flow";
import type { Program } from "../language/program";
import { sameSyntax } from "../language/syntax";
import { expressionsIn, rootsOf } from "../language/walk";
import { findComments } from "../text/comments";
import { SourceError, attempt } from "../text/diagnostic";
import type { Edit } from "../text/edits";
import { type Span, covers } from "../text/span";
import { requestsOf } from "./collect";
import { mayBeSkipped } from "./place";
import type { Placement } from "./print";
import { PrintResolver, placeOccurrence } from "./resolve";
import { tightened } from "./selection";
import { type Occurrence, occurrencesIn, partsOf } from "./sites";

/**
 * The edit that prints exactly the selected value, or the one under the cursor. It is undefined
 * if that value is printed already. Throws a SourceError if there is no such value.
 */
export function planPrint(program: Program, source: Source, selection: Span): Edit | undefined {
  const resolver = new PrintResolver(program, source);
  const span = tightened(source.code, selection);
  const { lines } = source;
  const onLines = new Set<Occurrence["site"]>();
  for (let line = lines.lineAt(span.start); line >= 1 && onLines.size === 0; line--) {
    for (const { site } of resolver.occurrencesOn(line)) onLines.add(site);
  }
  const clicked = smallest([...onLines].flatMap(occurrencesIn), span);
  if (clicked) return planOccurrence(resolver, source, clicked);

  const declared = [...program.globals, ...program.functions.flatMap((f) => f.parameters)];
  const constants = program.globals.flatMap(({ initializer }) =>
    initializer ? expressionsIn(initializer) : [],
  );
  const outside = smallest(
    [...declared.map(({ nameSyntax }) => ({ syntax: nameSyntax })), ...constants],
    span,
  );
  if (!outside)
    throw new SourceError("Put the cursor on a name, or select an expression.", selection);
  const [line, text] = [
    lines.lineAt(outside.syntax.span.start),
    resolver.textOf(outside.syntax.span),
  ];
  resolver.resolve({ text, span, offset: lines.end(line), ownLine: false });
  return atLineEnd(source, line, text);
}

/** Takes the plainest annotation that resolves to the clicked value. */
function planOccurrence(
  resolver: PrintResolver,
  source: Source,
  clicked: Occurrence,
): Edit | undefined {
  const { span } = clicked.syntax;
  const [line, text] = [source.lines.lineAt(span.start), resolver.textOf(span)];
  const wanted = placeOccurrence({ text, span }, clicked);
  const matches = resolver
    .occurrencesOn(line)
    .filter(({ syntax }) => sameSyntax(syntax, clicked.syntax));
  const twins = occurrencesIn(clicked.site).filter((other) => isTwin(other, clicked));
  const acceptable = [wanted, ...twins.map((twin) => placeOccurrence({ text, span }, twin))];

  const plain = attempt([], () =>
    resolver.resolve({ text, span, offset: source.lines.end(line), ownLine: false }),
  );
  if (acceptable.some((placement) => samePlacement(placement, plain?.[0]?.placement))) {
    return atLineEnd(source, line, text);
  }
  if (isSettledBeforehand(clicked) && startsItsLine(source, clicked.site.span.start)) {
    return onLineAbove(source, source.lines.lineAt(clicked.site.span.start), text);
  }
  return atLineEnd(
    source,
    line,
    `${text}#${matches.findIndex(({ syntax }) => syntax === clicked.syntax) + 1}`,
  );
}

/** Whether the statement reads this once, and gets what it would have got just beforehand. */
function isSettledBeforehand(occurrence: Occurrence): boolean {
  const { statement, isElseIf } = occurrence.site;
  return isPlainRead(occurrence) && statement.kind !== "loop" && !isElseIf;
}

/** Whether two occurrences always have the same value, the same number of times. */
function isTwin(a: Occurrence, b: Occurrence): boolean {
  return a.part === b.part && sameSyntax(a.syntax, b.syntax) && isPlainRead(a) && isPlainRead(b);
}

function isPlainRead(occurrence: Occurrence): boolean {
  const roots = partsOf(occurrence.site.statement).flatMap(rootsOf);
  return occurrence.role === "read" && !mayBeSkipped(occurrence) && !roots.some(hasSideEffect);
}

function samePlacement(a: Placement, b: Placement | undefined): boolean {
  if (a.kind === "around")
    return b?.kind === "around" && b.carriers.length === 1 && b.carriers[0] === a.carriers[0];
  if (a.kind === "with") return b?.kind === "with" && b.carrier === a.carrier;
  return a.kind === "point" && b?.kind === "point" && a.block === b.block && a.index === b.index;
}

function atLineEnd(source: Source, line: number, text: string): Edit | undefined {
  if (isPrintedOn(source, line, text)) return undefined;
  const end =
    source.lines.start(line) +
    source.text.slice(source.lines.start(line), source.lines.end(line)).trimEnd().length;
  const comment = findComments(source.text).find((found) => found.start < end && end <= found.end);
  if (comment?.style === "block" && end < comment.end)
    return insertion(comment.start, `// @print ${text}\n`);
  if (comment?.style !== "line") return insertion(end, ` // @print ${text}`);
  const list = source.annotations.findLast(
    (a) => a.kind === "print" && a.comment.start === comment.start,
  );
  return list?.argument.text
    ? insertion(list.span.end, `, ${text}`)
    : insertion(end, ` @print ${text}`);
}

function onLineAbove(source: Source, line: number, text: string): Edit | undefined {
  const start = source.lines.start(line);
  const isBlank = (above: number): boolean => startsItsLine(source, source.lines.end(above));
  for (let above = line - 1; above >= 1 && isBlank(above); above--) {
    if (isPrintedOn(source, above, text)) return undefined;
  }
  const [indent = ""] = /^[ \t]*/.exec(source.text.slice(start, source.lines.end(line))) ?? [];
  return insertion(start, `${indent}// @print ${text}\n`);
}

function isPrintedOn({ annotations, lines }: Source, line: number, text: string): boolean {
  return annotations
    .filter(({ kind, span }) => kind === "print" && lines.lineAt(span.start) === line)
    .some((annotation) => requestsOf(annotation).some((request) => request.text === text));
}

function startsItsLine({ text, lines }: Source, offset: number): boolean {
  return /^\s*(\/\/.*)?$/.test(text.slice(lines.start(lines.lineAt(offset)), offset));
}

function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

function smallest<T extends { syntax: { span: Span } }>(
  candidates: readonly T[],
  span: Span,
): T | undefined {
  const size = ({ syntax }: T): number => syntax.span.end - syntax.span.start;
  return candidates
    .filter(({ syntax }) => covers(syntax.span, span))
    .sort((a, b) => size(a) - size(b))[0];
}
