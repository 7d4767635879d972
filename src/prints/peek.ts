import type { Source } from "../dialects/source";
import type { Program } from "../language/program";
import { sameSyntax } from "../language/syntax";
import type { Span } from "../text/span";
import { type PrintRequest, PrintResolver } from "./resolve";
import { outsideStatements, smallest, tightened } from "./selection";
import { occurrencesIn } from "./sites";

// A peek is a print that nobody wrote. It asks for the value under the pointer or the cursor.

/** Of exactly the expression that holds a selection, or the name at a point. Its span is that text. */
export function peekAt(
  program: Program,
  source: Source,
  selection: Span,
): PrintRequest | undefined {
  const resolver = new PrintResolver(program, source);
  const { code, lines } = source;
  const isPoint = selection.start === selection.end;
  if (isPoint && code.slice(Math.max(selection.start - 1, 0), selection.end + 1).trim() === "")
    return undefined;
  const span = tightened(code, selection);
  const sites = resolver.sitesOn(lines.lineAt(span.start));
  const inCode = smallest(sites.flatMap(occurrencesIn), span);
  const { syntax } = inCode ?? smallest(outsideStatements(program), span) ?? {};
  // A literal says its own value.
  if (!syntax || (isPoint && syntax.kind === "literal")) return undefined;

  const line = lines.lineAt(syntax.span.start);
  const namesakes = resolver.occurrencesOn(line).filter((own) => sameSyntax(own.syntax, syntax));
  const number = inCode ? `#${namesakes.findIndex((own) => own.syntax === syntax) + 1}` : "";
  return {
    text: resolver.textOf(syntax.span) + number,
    written: resolver.writtenAt(syntax.span) + number,
    span: syntax.span,
    // The end of the line may lie in another function, with its own meaning for the name.
    offset: syntax.span.start,
    ownLine: true,
  };
}

/** What a bare `@print` would show at the end of the line that holds an offset. */
export function peekOnLine(
  { file, code, lines }: Source,
  offset: number,
): PrintRequest | undefined {
  const line = lines.lineAt(offset);
  const span = { file, start: lines.start(line), end: lines.end(line) };
  const start = code.slice(span.start, span.end).search(/\S/);
  if (start < 0) return undefined;
  return {
    text: "",
    span: { ...span, start: span.start + start },
    offset: span.end,
    ownLine: false,
  };
}
