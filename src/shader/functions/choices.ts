import { isWritten, placeOf } from "../../dialects/places";
import type { Source } from "../../dialects/source";
import type { FunctionDeclaration, Program } from "../../language/program";

/** The functions of the shader's own file that are no entry points, in the order of the text. */
export function plainFunctions({ functions }: Program, source: Source): FunctionDeclaration[] {
  return functions
    .filter(({ stage, nameSyntax: { span } }) => !stage && isWritten(source, span))
    .filter(
      ({ nameSyntax }) => !source.link || placeOf(source, nameSyntax.span).file === source.file,
    )
    .sort((a, b) => a.span.start - b.span.start);
}

/** Whether a `@set` or a `@range` starts with the input of a function that is not being previewed. */
export function isForAnother(
  text: string,
  { functions, globals }: Program,
  entry: string | undefined,
): boolean {
  const [head = ""] = text.trim().split(/[.[\s=]/, 1);
  const isOwner = ({ name, stage, parameters }: FunctionDeclaration): boolean =>
    !stage &&
    name !== entry &&
    ["args", ...parameters.map((own) => own.name)].some((end) => head === `${name}_${end}`);
  return functions.some(isOwner) && !globals.some(({ name }) => name === head);
}
