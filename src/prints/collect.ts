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

/** The functions that the prints within each function call. */
type AddedCalls = Map<FunctionDeclaration | undefined, Set<FunctionDeclaration>>;

/** A bad print, or one for which `requireRunnable` throws, is a warning, and the others still run. */
export function collectPrints(
  program: Program,
  source: Source,
  extra: readonly ExtraPrint[],
  diagnostics: Diagnostic[],
  requireRunnable?: (print: Print) => void,
): Prints {
  const resolver = new PrintResolver(program, source);
  const addedCalls: AddedCalls = new Map();
  const resolveAll = (requests: PrintRequest[], check?: (print: Print) => void): Print[] =>
    requests.flatMap((request) => {
      const resolve = (): Print[] => {
        const prints = resolver.resolve(request);
        for (const print of prints) {
          check?.(print);
          requireRunnable?.(print);
          addCalls(print, addedCalls);
        }
        return prints;
      };
      return attempt(diagnostics, resolve, "warning") ?? [];
    });
  const annotated = (kind: Annotation["kind"]): PrintRequest[] =>
    source.annotations.filter((annotation) => annotation.kind === kind).flatMap(requestsOf);

  const asked = extra.flatMap(
    (print) => attempt(diagnostics, () => requestsAt(source, print)) ?? [],
  );
  const requests = [...annotated("print"), ...asked];
  const prints = resolveAll(requests).sort((a, b) => a.line - b.line);
  return { prints, assertions: resolveAll(annotated("assert"), requireBool) };
}

export function requestsOf({ argument, span, comment, ownLine }: Annotation): PrintRequest[] {
  const listed = splitList(argument);
  const items = listed.length > 0 ? listed : [{ text: "", span }];
  return items.map((item) => ({ ...item, offset: comment.start, ownLine }));
}

function requestsAt(
  { file, code, lines, appendix }: Source,
  { line, expression }: ExtraPrint,
): PrintRequest[] {
  const last = lines.lineAt(appendix?.start ?? code.length);
  if (!Number.isInteger(line) || line < 1 || line > last) {
    const message = `There is no line ${line} to print at: the file ends at line ${last}.`;
    throw new SourceError(message, { file, start: 0, end: 0 });
  }
  const span = { file, start: lines.start(line), end: lines.end(line) };
  const ownLine = code.slice(span.start, span.end).trim() === "";
  const items = splitList({ text: expression, span });
  const texts = items.length > 0 ? items.map(({ text }) => text) : [""];
  return texts.map((text) => ({ text, span, offset: span.end, ownLine }));
}

function requireBool({ type, span }: Print): void {
  if (!sameType(type, BOOL))
    throw new SourceError(`\`@assert\` needs a bool, but this is ${typeName(type)}.`, span);
}

/** A print's calls join the call graph, where WGSL allows no cycle. */
function addCalls(print: Print, added: AddedCalls): void {
  const reached = usesOf(snippetsOf([print])).functions;
  for (const callee of reached) {
    if (callee === print.within) {
      throw new SourceError(
        `Printing \`${print.expression}\` here would make \`${callee.name}\` call itself.`,
        print.span,
      );
    }
    for (const next of added.get(callee) ?? []) reached.add(next);
  }
  added.set(print.within, new Set([...(added.get(print.within) ?? []), ...reached]));
}
