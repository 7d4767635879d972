import * as wesl from "wesl/core";
import { blankComments } from "../text/comments";
import { type Diagnostic, SourceError, attempt } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import type { Span } from "../text/span";
import { capitalized } from "../text/wording";
import { disguised } from "./parse-disguise";
import { SyntaxReader } from "./parse-tree";
import type { DeclarationSyntax, ExpressionSyntax, ModuleSyntax } from "./syntax";

const TOO_DEEP = "Syntax nested too deeply";
const PLAIN_NAME = /^(?!true$|false$)[a-z]\w*$/i;

/** Only `wesl`'s tree is used. Names and types are resolved here, to the specification. */
export function parseModule(file: string, text: string, diagnostics: Diagnostic[]): ModuleSyntax {
  const code = parsableCode(text);
  const tree = parseWithWesl(code);
  for (const { severity, message, start, end } of tree.diagnostics) {
    diagnostics.push({ severity, message: asSentence(message), span: { file, start, end } });
  }
  const reader = new SyntaxReader(code, (start, end) => ({ file, start, end }));
  const extensions: string[] = [];
  const declarations: DeclarationSyntax[] = [];
  const assertions: ExpressionSyntax[] = [];
  for (const element of tree.elements) {
    attempt(diagnostics, () => {
      if (element.kind === "assert") assertions.push(reader.expression(element.expression));
      else if (element.kind !== "directive") declarations.push(reader.declaration(element));
      else if (element.directive.kind === "enable") {
        extensions.push(...element.directive.extensions.map(({ name }) => name));
      }
    });
  }
  return { extensions, declarations, assertions };
}

/** Parses text from outside the program's code. All of it takes `span`, which answers for it. */
export function parseExpression(text: string, span: Span): ExpressionSyntax {
  if (PLAIN_NAME.test(text)) return { kind: "name", text, operands: [], span };
  const code = parsableCode(`const value = ${text}\n;`);
  const tree = parseWithWesl(code);
  if (tree.diagnostics.some(({ message }) => message === TOO_DEEP))
    throw new SourceError(asSentence(TOO_DEEP), span);
  const [declaration, extra] = tree.elements;
  const isSound = tree.diagnostics.length === 0 && !extra && declaration?.kind === "const";
  if (!isSound || !declaration.init || declaration.end !== code.length) {
    throw new SourceError(`\`${text}\` is not a WGSL expression.`, span);
  }
  return new SyntaxReader(code, () => span).expression(declaration.init);
}

/** Comments are blanked, so the parser and the annotation reader agree on where they end. */
function parsableCode(text: string): string {
  // A comment that is never closed stays, for the parser to report.
  const closed = blankComments(`${text}\n;`);
  return closed.endsWith(";") ? closed.slice(0, text.length) : text;
}

function parseWithWesl(code: string): {
  elements: readonly wesl.AbstractElem[];
  diagnostics: wesl.WeslAST["diagnostics"];
} {
  const module = { src: disguised(code), modulePath: "package::main", debugFilePath: "main.wgsl" };
  try {
    const { moduleElem, diagnostics } = wesl.parseSrcModule(module);
    return { elements: moduleElem.decls, diagnostics };
  } catch (error) {
    // It throws for the faults that it cannot recover from.
    if (!(error instanceof wesl.WeslParseError)) throw error;
    return { elements: [], diagnostics: error.diagnostics };
  }
}

function asSentence(message: string): string {
  if (message === TOO_DEEP) return pastLimit("This", LIMITS.brackets);
  return `${capitalized(message.replace(/[.!]$/, ""))}.`;
}
