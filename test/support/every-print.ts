import { isWritten, placeOf, writtenText } from "../../src/dialects/places";
import type { Source } from "../../src/dialects/source";
import type { Program } from "../../src/language/program";
import { sameSyntax } from "../../src/language/syntax";
import { statementsIn } from "../../src/language/walk";
import { isConstructible } from "../../src/ops/types";
import type { ExtraPrint } from "../../src/prints/collect";
import { PrintResolver } from "../../src/prints/resolve";

/** A print for every `let` and `var` that holds a value, private variables included. */
export function everyPrint(program: Program, source: Source): ExtraPrint[] {
  const resolver = new PrintResolver(program, source);
  const isPrintable = ({ kind, type, nameSyntax }) =>
    isWritten(source, nameSyntax.span) &&
    (kind === "let" || kind === "var") &&
    isConstructible(type.kind === "pointer" ? type.target : type);
  const lineOf = ({ nameSyntax }) => source.lines.lineAt(nameSyntax.span.start);
  const printOf = ({ nameSyntax: { span } }, suffix = ""): ExtraPrint => {
    const { file, line } = placeOf(source, span);
    const expression = writtenText(source, span) + suffix;
    return file === source.file ? { line, expression } : { file, line, expression };
  };

  const globals = program.globals
    .filter((value) => isPrintable(value) && value.memory.space === "private")
    .map((value) => printOf(value));
  const locals = program.functions
    .flatMap(({ body }) => statementsIn(body))
    .flatMap((statement) => (statement.kind === "declare" ? [statement.declared] : []))
    .filter(isPrintable)
    .map((value) => {
      // By number, since a line may hold several statements.
      const line = lineOf(value);
      const namesakes = resolver
        .occurrencesOn(line)
        .filter(({ syntax }) => sameSyntax(syntax, value.nameSyntax));
      const number = namesakes.findIndex(({ syntax }) => syntax === value.nameSyntax) + 1;
      return printOf(value, `#${number}`);
    });
  return [...globals, ...locals];
}
