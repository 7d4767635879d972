import { type Annotation, splitList } from "../dialects/annotations";
import { linkedLine, linkedText, writtenFile, writtenText } from "../dialects/places";
import type { Source } from "../dialects/source";
import { checkCallTree } from "../language/call-tree";
import { usesOf } from "../language/flow";
import type { FunctionDeclaration, Program } from "../language/program";
import { expressionsIn } from "../language/walk";
import { BOOL, sameType, typeName } from "../ops/types";
import { cached } from "../text/cached";
import { blankComments } from "../text/comments";
import { type Diagnostic, SourceError, attempt } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import { grouped, joined } from "../text/lists";
import { topOf } from "../text/span";
import { type Print, snippetsOf } from "./print";
import { type PrintRequest, PrintResolver } from "./resolve";

/** A print that is not written in the file. It acts as a `@print` at the end of its line. */
export interface ExtraPrint {
  /** The shader's own, if absent. The line and the expression's names are this file's. */
  readonly file?: string;
  readonly line: number;
  readonly expression: string;
}

export interface Prints {
  /** In source order, and then the peek if there is one. */
  readonly prints: readonly Print[];
  readonly assertions: readonly Print[];
}

/** The functions that the prints within each function call. */
type AddedCalls = Map<FunctionDeclaration | undefined, Set<FunctionDeclaration>>;

/** A bad print, or one for which `requireRunnable` throws, is a warning, and the others still run. */
export function collectPrints(
  program: Program,
  source: Source,
  extra: readonly (ExtraPrint | PrintRequest)[],
  diagnostics: Diagnostic[],
  requireRunnable?: (print: Print) => void,
  peek?: PrintRequest,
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
    source.annotations
      .filter((annotation) => annotation.kind === kind)
      .flatMap(requestsOf)
      .map((request) =>
        request.text
          ? { ...request, written: blankComments(writtenText(source, request.span)) }
          : request,
      );

  const asked = extra.flatMap((print) =>
    "offset" in print ? print : (attempt(diagnostics, () => requestsAt(source, print)) ?? []),
  );
  const lineOf = ({ span }: Print): number => source.lines.lineAt(span.start);
  const prints = resolveAll([...annotated("print"), ...asked]).sort(
    (a, b) => lineOf(a) - lineOf(b),
  );
  const [dropped] = prints.splice(LIMITS.prints.most);
  if (dropped) {
    const message = `${pastLimit("This print", LIMITS.prints)} It and those after it are left out.`;
    diagnostics.push({ severity: "warning", message, span: dropped.span });
  }
  if (peek) prints.push(...resolveAll([peek]).slice(0, 1));
  const assertions = resolveAll(annotated("assert"), requireBool);
  return withinCallLimits(program, { prints, assertions }, diagnostics);
}

/** Prints that call functions can make a call tree that the code alone does not have. */
function withinCallLimits({ functions }: Program, all: Prints, diagnostics: Diagnostic[]): Prints {
  const calls = (print: Print): boolean =>
    snippetsOf([print]).some((root) => expressionsIn(root).some(({ kind }) => kind === "call"));
  const calling = [...all.prints, ...all.assertions].filter(calls);
  if (!calling[0]) return all;
  const byFunction = grouped(calling, ({ within }) => within);
  const printsIn = (own: FunctionDeclaration): Print[] =>
    joined((own.stage ? [own, undefined] : [own]).map((within) => byFunction.get(within) ?? []));
  const faults: Diagnostic[] = [];
  attempt(faults, () => {
    checkCallTree(functions, (own) => snippetsOf(printsIn(own)));
  });
  if (!faults[0]) return all;
  const message = `With the calls that annotations make, ${faults[0].message} Those annotations are left out.`;
  diagnostics.push({ severity: "warning", message, span: calling[0].span });
  return {
    prints: all.prints.filter((print) => !calls(print)),
    assertions: all.assertions.filter((print) => !calls(print)),
  };
}

export function requestsOf({ argument, span, comment, ownLine }: Annotation): PrintRequest[] {
  const listed = splitList(argument);
  const items = listed.length > 0 ? listed : [{ text: "", span }];
  return items.map((item) => ({ ...item, offset: comment.start, ownLine }));
}

function requestsAt(
  source: Source,
  { file = source.file, line, expression }: ExtraPrint,
): PrintRequest[] {
  const { code, lines } = source;
  const [own, linked] = [writtenFile(source, file), linkedLine(source, file, line)];
  if (!own || linked === undefined) {
    const last = own?.lines.count ?? 0;
    const reason = !own
      ? `${file} is not part of this shader`
      : Number.isInteger(line) && line >= 1 && line <= last
        ? "it is not in the shader, as a line under a false condition is not"
        : `the file ends at line ${last}`;
    const top = topOf(source.file);
    throw new SourceError(`There is no line ${line} to print at: ${reason}.`, top);
  }
  const span = { file: source.file, start: lines.start(linked), end: lines.end(linked) };
  const ownLine = code.slice(span.start, span.end).trim() === "";
  const items = splitList({ text: expression, span });
  const texts = items.length > 0 ? items.map(({ text }) => text) : [""];
  return texts.map((written) => {
    const text = linkedText(source, written, file, own.lines.end(line));
    return { text, written, span, offset: span.end, ownLine, place: { file, line } };
  });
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
  const known = cached(added, print.within, () => new Set());
  for (const callee of reached) known.add(callee);
}
