import type { Annotation, Excerpt } from "../dialects/annotations";
import { DEFINE_OPTION } from "../dialects/link";
import { folderOf, joinPath, relativePath } from "../dialects/paths";
import { isWritten, linkedSetting, placeOf } from "../dialects/places";
import type { Source } from "../dialects/source";
import { PRESET, type Setting, pathIn, splitSetting } from "../scene/settings";
import type { Diagnostic, Severity } from "../text/diagnostic";
import { type Span, topOf } from "../text/span";

/** The settings that come from outside the file. */
export interface Outside {
  /** From the Inputs panel, by name. They outrank `@set`. */
  readonly options?: Readonly<Record<string, string>>;
  /** Each is `NAME=VALUE`, and outranks both. A bad one is an error. */
  readonly settings?: readonly string[];
}

/** Lowest in rank first. The shader's own file outranks those that it brings in. */
export function settingsOf(
  source: Source,
  { options = {}, settings = [] }: Outside,
  diagnostics: Diagnostic[],
): Setting[] {
  const { annotations, file } = source;
  const top = topOf(file);
  const rankOf = ({ span }: Annotation): number =>
    isWritten(source, span) ? 1 + Number(placeOf(source, span).file === file) : 0;
  const written = annotations.filter(({ kind }) => kind === "set");
  const parsed = (text: string, span: Span, severity: Severity): Setting[] => {
    const setting = splitSetting(text);
    if (setting) return [{ ...setting, name: linkedSetting(source, setting.name), span, severity }];
    diagnostics.push({ severity, message: `\`${text}\` is not of the form NAME = VALUE.`, span });
    return [];
  };
  return [
    ...written
      .sort((a, b) => rankOf(a) - rankOf(b))
      .flatMap(({ argument, span }) => parsed(rebased(source, argument), span, "warning"))
      .map((setting) => (isWritten(source, setting.span) ? setting : { ...setting, ...PRESET })),
    ...Object.entries(options)
      .filter(([name]) => !name.startsWith(DEFINE_OPTION))
      .map(([name, value]): Setting => ({
        name,
        value: value.trim(),
        span: top,
        severity: "warning",
        mayBeStale: true,
      })),
    ...settings.flatMap((text) => parsed(text, top, "error")),
  ];
}

/** A path in another file's `@set` starts from that file's folder. */
function rebased(source: Source, { text, span }: Excerpt): string {
  const { file } = placeOf(source, span);
  const path = pathIn(splitSetting(text)?.value ?? "");
  if (file === source.file || path === undefined) return text;
  const home = joinPath(folderOf(source.file), ".");
  return text.replace(`"${path}"`, () => `"${relativePath(home, joinPath(folderOf(file), path))}"`);
}

/** The paths that a host must read into `ShaderRequest.files`, relative to the shader's folder. */
export function filesNamed(source: Source, outside: Outside): string[] {
  return [...new Set(settingsOf(source, outside, []).flatMap(({ value }) => pathIn(value) ?? []))];
}
