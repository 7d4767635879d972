import { link } from "../../dialects/link";
import { linkedSpan, toProblem } from "../../dialects/places";
import type { Source } from "../../dialects/source";
import { analyze } from "../../language/analyze";
import type { Program } from "../../language/program";
import type { ShaderRequest } from "../../shader/prepare";
import { SourceError } from "../../text/diagnostic";
import { Lines } from "../../text/lines";
import type { Span } from "../../text/span";
import { problemText } from "../problem-text";

/**
 * The shader with this text for the selection's file, and the selection in its linked text. Throws
 * a SourceError that says why nothing can be `done`.
 */
export function linkSelection(
  request: ShaderRequest,
  text: string,
  selection: Span,
  done: string,
): [program: Program, source: Source, selection: Span] {
  const { file } = selection;
  const { texts = {}, folders = {} } = request.disk ?? {};
  const isOwn = file === request.file;
  // This keeps a function that nothing calls yet.
  const extraPrints = [{ file, line: new Lines(text).lineAt(selection.start), expression: "" }];
  const edited = isOwn ? { text } : { disk: { texts: { ...texts, [file]: text }, folders } };
  const source = link({ ...request, ...edited, extraPrints });
  const { program, diagnostics } = analyze(source.file, source.text);
  const error = [...(source.link?.diagnostics ?? []), ...diagnostics].find(
    ({ severity }) => severity === "error",
  );
  if (error || !program) {
    const where = error ? ` ${problemText(toProblem(source, error), file)}` : "";
    throw new SourceError(`Nothing can be ${done} while the file has an error.${where}`, selection);
  }
  const linked = linkedSpan(source, selection);
  if (linked) return [program, source, linked];
  const message =
    "This text is not in the shader: it is a directive, or a condition leaves it out.";
  throw new SourceError(message, selection);
}
