import { layoutOf, scalarOffsets } from "../../language/layout";
import { typeName } from "../../ops/types";
import { type InputChanges, type PanelInputs, ownValue } from "../../protocol/panel-inputs";
import type { Input, InputValues } from "../../scene/scene";
import type { Prepared } from "../../shader/prepare";
import { at } from "../../text/lists";
import { type SetLine, covers, setLinesOf, targetOf } from "./set-lines";

/** Of a `@set` and the panel, the newer wins. This is what the file takes back from the panel. */
export function superseded(
  prepared: Prepared,
  panel: PanelInputs,
  /** `seen` of the last call. A line that is among them is older than all that the panel has. */
  before: readonly string[],
): { changes: InputChanges; seen: string[] } {
  const lines = setLinesOf(prepared);
  const old = new Set(before);
  const fresh = lines.filter((line) => line.holds && !old.has(textOf(line)));
  const options = Object.keys(panel.options ?? {}).filter((name) => {
    const target = fresh.length > 0 && targetOf(prepared, name);
    return target && fresh.some((line) => covers(line, target) || covers(target, line));
  });
  const values = prepared.inputs.flatMap((input) => {
    const given = ownValue(panel.values, input.name);
    const left = given && whatIsLeft(input, given, fresh);
    return left === given ? [] : [[input.name, left ?? null] as const];
  });
  const isCameraSet = panel.camera && fresh.some(({ name }) => name === "scene:camera");
  return {
    changes: {
      values: Object.fromEntries(values),
      options: Object.fromEntries(options.map((name) => [name, null])),
      camera: isCameraSet ? null : undefined,
    },
    seen: lines.filter((line) => line.holds || old.has(textOf(line))).map(textOf),
  };
}

function textOf({ name, value }: SetLine): string {
  return `${name}=${value}`;
}

/** A line that sets one element of an array leaves the panel the others. */
function whatIsLeft(
  input: Input,
  given: InputValues[string],
  fresh: readonly SetLine[],
): InputValues[string] | undefined {
  const parts = fresh.flatMap(({ part }) => (part?.variable.name === input.variable ? part : []));
  if (parts.length === 0 || given.type !== typeName(input.type)) return given;
  const isTaken = scalarOffsets(input.type, input.offset).map((byte) =>
    parts.some(({ offset, type }) => byte >= offset && byte < offset + layoutOf(type).size),
  );
  if (!isTaken.includes(true)) return given;
  const components = input.components.map((own, index) =>
    at(isTaken, index) ? own : at(given.components, index),
  );
  return components.join() === input.components.join() ? undefined : { ...given, components };
}
