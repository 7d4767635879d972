import { DEFINE_OPTION } from "../dialects/link";
import { typeName } from "../ops/types";
import type { Launch } from "../protocol/debug";
import type { InputChanges } from "../protocol/panel-inputs";
import { inputText } from "../scene/input-text";
import { isWithinPath, nameOf, partNamed } from "../scene/paths";
import type { Moment } from "../scene/scene";
import { splitSetting } from "../scene/settings";
import { componentsOf } from "../scene/values";
import type { Shader } from "../shader/prepare";

/** `NAME = VALUE`, and not a comparison such as `a == b` or `a <= b`. */
export function asAssignment(text: string): string | undefined {
  return /^\s*[\p{XID_Continue}.:[\]\s]+=(?!=)/u.test(text) ? text.trim() : undefined;
}

/** A moment's values outrank every setting, so they become settings that come before these. */
export function withInputs(
  { request, scene }: Shader,
  moment: Moment,
  inputs: readonly string[],
): Pick<Launch, "request" | "moment"> {
  const held = scene.inputs.flatMap((input) => {
    const components = componentsOf(input, moment.values);
    return components === input.components
      ? []
      : `${input.name}=${inputText(input.type, components)}`;
  });
  // A define decides the text, so it is needed before any setting is read.
  const [settings, options] = [[...(request.settings ?? []), ...held], { ...request.options }];
  for (const text of inputs) {
    const setting = splitSetting(text);
    if (setting?.name.startsWith(DEFINE_OPTION)) options[setting.name] = setting.value;
    else settings.push(text);
  }
  return {
    request: { ...request, settings, options },
    moment: { ...moment, values: undefined },
  };
}

/** What a preview must be told, in order to draw the shader that an assignment has led to. */
export function changesOf({ scene }: Shader, assignment: string): InputChanges {
  const setting = splitSetting(assignment);
  if (!setting) return {};
  const part = partNamed(scene.variables, setting.name);
  const path = part && nameOf(part);
  const inputs = scene.inputs.filter(
    ({ name, offset }) =>
      offset !== undefined &&
      path !== undefined &&
      (isWithinPath(name, path) || isWithinPath(path, name)),
  );
  if (inputs.length === 0) return { options: { [path ?? setting.name]: setting.value } };
  const values = inputs.map(
    ({ name, type, components }) => [name, { type: typeName(type), components }] as const,
  );
  return { values: Object.fromEntries(values) };
}
