import type { Source } from "../dialects/source";
import { hasSideEffect } from "../language/flow";
import { parseExpression } from "../language/parse";
import type { Program } from "../language/program";
import { sameSyntax } from "../language/syntax";
import { rootsOf } from "../language/walk";
import { sameType } from "../ops/types";
import { SourceError, attempt } from "../text/diagnostic";
import type { Edit } from "../text/edits";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { requestsOf } from "./collect";
import { mayBeSkipped, placeBefore, typeOfPlacement } from "./place";
import type { Placement, Print } from "./print";
import { PrintResolver, placeOccurrence } from "./resolve";
import { outsideStatements, smallest, tightened } from "./selection";
import { type Occurrence, occurrencesIn, partsOf } from "./sites";
import { atLineEnd, onLineAbove, startsItsLine, writtenLine } from "./write";

/**
 * The edit that prints exactly the selected value, or the one under the cursor. It is undefined
 * if that value is printed already. Throws a SourceError if there is no such value. The selection
 * is in the linked text, and the edit is to the file that it was written in.
 */
export function planPrint(program: Program, source: Source, selection: Span): Edit | undefined {
  const resolver = new PrintResolver(program, source);
  const span = tightened(source.code, selection);
  const { lines } = source;
  const sites = resolver.sitesOn(lines.lineAt(span.start));
  const clicked = smallest(sites.flatMap(occurrencesIn), span);
  if (clicked) return planOccurrence(resolver, source, clicked);

  const outside = smallest(outsideStatements(program), span);
  if (!outside)
    throw new SourceError("Put the cursor on a name, or select an expression.", selection);
  const [line, text] = [
    lines.lineAt(outside.syntax.span.start),
    resolver.textOf(outside.syntax.span),
  ];
  const prints = resolver.resolve({ text, span, offset: lines.end(line), ownLine: false });
  const isPrinted = printsNear(resolver, source, line).some(
    (print) => print.code === text && samePlacement(at(prints, 0).placement, print.placement),
  );
  const own = outside.syntax.span;
  return isPrinted ? undefined : atLineEnd(...writtenLine(source, own), resolver.writtenAt(own));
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

  const { site } = clicked;
  const above = isSettledBeforehand(clicked)
    ? attempt([], () => placeBefore({ text, span }, site))
    : undefined;
  if (above) acceptable.push(above);
  const isWanted = ({ code, placement }: Print): boolean =>
    sameSyntax(parseExpression(code, span), clicked.syntax) &&
    acceptable.some((candidate) => samePlacement(candidate, placement));

  const firstLine = source.lines.lineAt(site.span.start);
  const existing = [firstLine, line].flatMap((near) => printsNear(resolver, source, near));
  if (existing.some(isWanted)) return undefined;
  const plain = attempt([], () =>
    resolver.resolve({ text, span, offset: source.lines.end(line), ownLine: false }),
  );
  const written = resolver.writtenAt(span);
  if (plain?.some(isWanted)) return atLineEnd(...writtenLine(source, span), written);
  if (above && startsItsLine(source, site.span.start))
    return onLineAbove(...writtenLine(source, site.span), written);
  const number = matches.findIndex(({ syntax }) => syntax === clicked.syntax) + 1;
  return atLineEnd(...writtenLine(source, span), `${written}#${number}`);
}

/** Whether the statement reads this once, and gets what it would have got just beforehand. */
function isSettledBeforehand(occurrence: Occurrence): boolean {
  const { statement, isElseIf } = occurrence.site;
  // A constant takes its type from where it stands.
  const isConstant = occurrence.chain[0]?.constant !== undefined;
  return isPlainRead(occurrence) && !isConstant && statement.kind !== "loop" && !isElseIf;
}

/** Whether two occurrences always have the same value, the same number of times. */
function isTwin(a: Occurrence, b: Occurrence): boolean {
  const isAlike = a.part === b.part && sameSyntax(a.syntax, b.syntax);
  return isAlike && [a, b].every(isPlainRead) && sameType(at(a.chain, 0).type, at(b.chain, 0).type);
}

function isPlainRead(occurrence: Occurrence): boolean {
  const roots = partsOf(occurrence.site.statement).flatMap(rootsOf);
  return occurrence.role === "read" && !mayBeSkipped(occurrence) && !roots.some(hasSideEffect);
}

function samePlacement(a: Placement, b: Placement): boolean {
  if (!sameType(typeOfPlacement(a), typeOfPlacement(b))) return false;
  if (a.kind === "start") return b.kind === "start";
  if (a.kind === "around")
    return b.kind === "around" && b.carriers.length === 1 && b.carriers[0] === a.carriers[0];
  if (a.kind === "with") return b.kind === "with" && b.carrier === a.carrier;
  return b.kind === "point" && a.block === b.block && a.index === b.index;
}

/** The prints written on a line, and on the lines of comment just above it. */
function printsNear(resolver: PrintResolver, source: Source, line: number): Print[] {
  const { annotations, code, lines } = source;
  const codeAbove = code.slice(0, lines.start(line)).trimEnd().length;
  return annotations
    .filter(({ kind, span }) => kind === "print" && span.start < lines.end(line))
    .filter(({ span, ownLine }) => span.start >= (ownLine ? codeAbove : lines.start(line)))
    .flatMap(requestsOf)
    .flatMap((request) => attempt([], () => resolver.resolve(request)) ?? []);
}
