import { type Annotation, splitList } from "../dialects/annotations";
import type { Source } from "../dialects/source";
import { usesOf } from "../language/flow";
import type { FunctionDeclaration, Program } from "../language/program";
import { BOOL, sameType, typeName } from "../ops/types";
import { type Diagnostic, SourceError, attempt } from "../text/diagnostic";
import { type Print, snippetsOf } from "./print";
import { type PrintRequest, PrintResolver } from "./resolve";

/** A print that is not written in the file. It acts as a `@print` at the end of its line. */
export interface ExtraPrint {
  readonly line: number;
  readonly expression: string;
}

export interface Prints {
  /** In source order. */
  readonly prints: readonly Print[];
  readonly assertions: readonly Print[];
}

/** A bad print becomes a warning, and the others still run. */
export function collectPrints(
  program: Program,
  source: Source,
  extra: readonly ExtraPrint[],
  diagnostics: Diagnostic[],
): Prints {
  const resolver = new PrintResolver(program, source);
  const accepted: Print[] = [];
  const resolveAll = (requests: PrintRequest[], check?: (print: Print) => void): Print[] =>
    requests.flatMap((request) => {
      const resolve = (): Print[] => {
        const prints = resolver.resolve(request);
        for (const print of prints) {
          check?.(print);
          refuseRecursion(print, accepted);
        }
        accepted.push(...prints);
        return prints;
      };
      return attempt(diagnostics, resolve, "warning") ?? [];
    });
  const annotated = (kind: Annotation["kind"]): PrintRequest[] =>
    source.annotations.filter((annotation) => annotation.kind === kind).flatMap(requestsOf);

  const requests = [...annotated("print"), ...extra.flatMap((print) => requestsAt(source, print))];
  const prints = resolveAll(requests).sort((a, b) => a.line - b.line);
  return { prints, assertions: resolveAll(annotated("assert"), requireBool) };
}

export function requestsOf({ argument, span, comment, ownLine }: Annotation): PrintRequest[] {
  const items = argument.text ? splitList(argument) : [{ text: "", span }];
  return items.map((item) => ({ ...item, offset: comment.start, ownLine }));
}

function requestsAt(
  { file, code, lines }: Source,
  { line, expression }: ExtraPrint,
): PrintRequest[] {
  const span = { file, start: lines.start(line), end: lines.end(line) };
  const ownLine = code.slice(span.start, span.end).trim() === "";
  const texts = expression ? splitList({ text: expression, span }).map(({ text }) => text) : [""];
  return texts.map((text) => ({ text, span, offset: span.end, ownLine }));
}

function requireBool({ type, span }: Print): void {
  if (!sameType(type, BOOL))
    throw new SourceError(`\`@assert\` needs a bool, but this is ${typeName(type)}.`, span);
}

/** A print's calls join the call graph, where WGSL allows no cycle. */
function refuseRecursion(print: Print, others: readonly Print[]): void {
  const reached = new Set<FunctionDeclaration>(usesOf(snippetsOf([print])).functions);
  for (const callee of reached) {
    if (callee === print.within) {
      throw new SourceError(
        `Printing \`${print.expression}\` here would make \`${callee.name}\` call itself.`,
        print.span,
      );
    }
    const inside = others.filter(({ within }) => within === callee);
    for (const next of usesOf(snippetsOf(inside)).functions) reached.add(next);
  }
}
