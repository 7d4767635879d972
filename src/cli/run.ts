import { DEFINE_OPTION } from "../dialects/link";
import { writtenNames } from "../dialects/places";
import { ShaderError, UsageError } from "../headless/errors";
import type { ShaderFile } from "../headless/shader-file";
import { SourceError, hasError, messageOf } from "../text/diagnostic";
import { type NeedOf, openShader } from "./open";
import type { CommonOptions } from "./options";
import { type Outcome, type Result, failure } from "./outcome";

export interface Action<Options> {
  /** Without one, the entry point is the first. */
  readonly needOf?: NeedOf<Options>;
  readonly perform: (file: ShaderFile, options: Options) => Promise<Outcome>;
}

const GUESSES_SHOWN = 10;

/** Runs a command on a file. A failure is a result like any other. */
export async function run<Options extends CommonOptions>(
  action: Action<Options>,
  path: string,
  options: Options,
): Promise<Result> {
  let file: ShaderFile | undefined;
  try {
    file = await openShader(path, options, action.needOf);
    const outcome = asWritten(file, withGuesses(file, await action.perform(file, options)));
    return { ...outcome, problems: file.problems, status: Number(hasError(file.problems)) };
  } catch (error) {
    if (error instanceof SourceError)
      file?.report({ severity: "error", message: error.message, span: error.span });
    const isReported = file && (error instanceof SourceError || error instanceof ShaderError);
    const failed = failure(path, messageOf(error), error instanceof UsageError ? 2 : 1);
    return {
      ...failed,
      problems: [...(file?.problems ?? []), ...(isReported ? [] : failed.problems)],
    };
  }
}

/** No name that linking made up reaches the user. Each is a word that nothing else has. */
function asWritten({ prepared: { source } }: ShaderFile, outcome: Outcome): Outcome {
  if (!source.link?.renamed.size) return outcome;
  const json = JSON.stringify(outcome.json, (_, value: unknown) => {
    if (typeof value === "string") return writtenNames(source, value);
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const entries: [string, unknown][] = Object.entries(value);
    return Object.fromEntries(entries.map(([key, own]) => [writtenNames(source, key), own]));
  });
  const lines = outcome.lines.map((line) => writtenNames(source, line));
  return { ...outcome, json: JSON.parse(json) as Outcome["json"], lines };
}

/** A result that rests on guessed inputs says so. */
function withGuesses(file: ShaderFile, outcome: Outcome): Outcome {
  const { json, lines, restsOnNoInput, ranged } = outcome;
  if (restsOnNoInput) return outcome;
  const guessed = file.guessed.filter((name) => !ranged?.includes(name));
  const isDefine = (name: string): boolean => name.startsWith(DEFINE_OPTION);
  const groups = {
    set: guessed.filter((name) => !isDefine(name)),
    define: guessed.filter(isDefine).map((name) => name.slice(DEFINE_OPTION.length)),
  };
  const notes = Object.entries(groups).flatMap(([way, names]) =>
    names.length > 0
      ? `Guessed, since neither --${way} nor @${way} gives them: ${abridged(names)}.`
      : [],
  );
  return { json: { ...json, guessed }, lines: [...lines, ...notes] };
}

function abridged(names: readonly string[]): string {
  const more = names.length - GUESSES_SHOWN;
  const rest = more > 0 ? `, and ${more} more, which --json lists` : "";
  return names.slice(0, GUESSES_SHOWN).join(", ") + rest;
}
