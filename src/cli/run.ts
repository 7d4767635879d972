import { type Problem, SourceError, hasError, messageOf } from "../text/diagnostic";
import type { CommonOptions } from "./options";
import { type Outcome, ShaderError, UsageError, writeOutcome } from "./outcome";
import { ShaderFile } from "./shader-file";

export type Action<Options> = (file: ShaderFile, options: Options) => Promise<Outcome>;

const NOTHING: Outcome = { json: {}, lines: [] };

/** Runs a command on a file and writes what came of it, a failure included. Gives the exit status. */
export async function run<Options extends CommonOptions>(
  action: Action<Options>,
  path: string,
  options: Options,
): Promise<number> {
  let file: ShaderFile | undefined;
  let outcome = NOTHING;
  let failure: unknown;
  try {
    file = await ShaderFile.open(path, options);
    outcome = withGuesses(file, await action(file, options));
  } catch (error) {
    if (error instanceof SourceError)
      file?.report({ severity: "error", message: error.message, span: error.span });
    else if (!(error instanceof ShaderError)) failure = error;
  }
  const problems = [
    ...(file?.problems ?? []),
    ...(failure ? [wholeFileError(path, messageOf(failure))] : []),
  ];
  writeOutcome(outcome, problems, options.json ?? false);
  return failure instanceof UsageError ? 2 : Number(hasError(problems));
}

export function wholeFileError(file: string, message: string): Problem {
  return { severity: "error", file, line: 1, column: 1, endLine: 1, endColumn: 1, message };
}

/** A result that rests on guessed inputs says so. */
function withGuesses({ prepared }: ShaderFile, { json, lines }: Outcome): Outcome {
  const inputs = prepared.shader?.scene.inputs ?? [];
  const guessed = inputs.filter(({ origin }) => origin === "guess").map(({ name }) => name);
  const note = `Guessed, since neither --set nor @set gives them: ${guessed.join(", ")}.`;
  return { json: { ...json, guessed }, lines: guessed.length > 0 ? [...lines, note] : lines };
}
