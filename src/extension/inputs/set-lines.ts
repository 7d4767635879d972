import type { Annotation } from "../../dialects/annotations";
import { DEFINE_OPTION } from "../../dialects/link";
import { splitDefine } from "../../dialects/linker";
import { linkedSetting } from "../../dialects/places";
import { type Part, isWithinPath, nameOf, partNamed } from "../../scene/paths";
import { splitSetting } from "../../scene/settings";
import type { Prepared } from "../../shader/prepare";

/** What a setting is about. */
export interface Target {
  /** In full, however short the setting had it. */
  readonly name: string;
  /** Set if it is the value of a part of a variable, and not an option such as a length. */
  readonly part?: Part;
}

/** A `@set` of the shader, or a `@define`, which is the setting `define:NAME`. */
export interface SetLine extends Target {
  readonly value: string;
  readonly annotation: Annotation;
  /** False if it was passed over. */
  readonly holds: boolean;
}

export function setLinesOf(prepared: Prepared): SetLine[] {
  const faulty = new Set(prepared.diagnostics.map(({ span }) => `${span.start} ${span.end}`));
  return prepared.source.annotations.flatMap((annotation) => {
    const { span } = annotation;
    const setting = settingOf(annotation);
    const target = setting && targetOf(prepared, linkedSetting(prepared.source, setting.name));
    const holds = !faulty.has(`${span.start} ${span.end}`);
    return setting && target ? { ...target, value: setting.value, annotation, holds } : [];
  });
}

/** Undefined if the program has no such name. */
export function targetOf(
  { variables, textures, samplers }: Prepared,
  name: string,
): Target | undefined {
  const [owner] = name.split(".");
  const isHandle = [...textures, ...samplers].some((handle) => handle.name === owner);
  if (isHandle || name.includes(":")) return { name };
  const part = partNamed(variables, name);
  if (part) return { name: nameOf(part), part };
  const table = partNamed(variables, name.replace(/\.length$/, ""));
  return table && { name: `${nameOf(table)}.length` };
}

/** Whether setting the first leaves nothing of a setting of the second. */
export function covers(outer: Target, inner: Target): boolean {
  if (outer.name === inner.name) return true;
  const areValues = outer.part !== undefined && inner.part !== undefined;
  return areValues && isWithinPath(inner.name, outer.name);
}

function settingOf({ kind, argument }: Annotation): { name: string; value: string } | undefined {
  if (kind === "set") return splitSetting(argument.text);
  const define = kind === "define" ? splitDefine(argument.text) : undefined;
  return define && { name: DEFINE_OPTION + define[0], value: define[1] };
}
