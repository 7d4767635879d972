import type { Source } from "../dialects/source";
import { type Setting, pathIn, splitSetting } from "../scene/settings";
import type { Diagnostic, Severity } from "../text/diagnostic";
import type { Span } from "../text/span";

/** The settings that come from outside the file. */
export interface Outside {
  /** From the Inputs panel, by name. They outrank `@set`. */
  readonly options?: Readonly<Record<string, string>>;
  /** Each is `NAME=VALUE`, and outranks both. A bad one is an error. */
  readonly settings?: readonly string[];
}

/** Lowest in rank first. */
export function settingsOf(
  { annotations, file }: Source,
  { options = {}, settings = [] }: Outside,
  diagnostics: Diagnostic[],
): Setting[] {
  const top = { file, start: 0, end: 0 };
  const parsed = (text: string, span: Span, severity: Severity): Setting[] => {
    const setting = splitSetting(text);
    if (setting) return [{ ...setting, span, severity }];
    diagnostics.push({ severity, message: `\`${text}\` is not of the form NAME = VALUE.`, span });
    return [];
  };
  return [
    ...annotations.flatMap(({ kind, argument, span }) =>
      kind === "set" ? parsed(argument.text, span, "warning") : [],
    ),
    ...Object.entries(options).map(([name, value]): Setting => ({
      name,
      value: value.trim(),
      span: top,
      severity: "warning",
      mayBeStale: true,
    })),
    ...settings.flatMap((text) => parsed(text, top, "error")),
  ];
}

/** The paths that a host must read into `ShaderRequest.files`, relative to the shader's folder. */
export function filesNamed(source: Source, outside: Outside): string[] {
  return [...new Set(settingsOf(source, outside, []).flatMap(({ value }) => pathIn(value) ?? []))];
}
