import type { InputValues } from "../scene/scene";
import type { ViewState } from "./state";

/** All that the user has set, and that "Save to File" can write. */
export type PanelInputs = Pick<ViewState, "values" | "options" | "camera">;

/** By name. Null takes the panel's setting away, and what is not named stays as it is. */
export interface InputChanges {
  readonly values?: Readonly<Record<string, InputValues[string] | null>>;
  readonly options?: Readonly<Record<string, string | null>>;
  readonly camera?: ViewState["camera"] | null;
}

export function withChanges<View extends PanelInputs>(view: View, changes: InputChanges): View {
  return {
    ...view,
    values: changed(view.values, changes.values),
    options: changed(view.options, changes.options),
    camera: changes.camera === undefined ? view.camera : (changes.camera ?? undefined),
  };
}

export function countSettings({ values, options, camera }: InputChanges): number {
  const names = [...Object.keys(values ?? {}), ...Object.keys(options ?? {})];
  return names.length + Number(camera !== undefined);
}

/** An input may be called `constructor`. */
export function ownValue<T>(
  record: Readonly<Record<string, T>> | undefined,
  name: string,
): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

function changed<T>(
  record: Readonly<Record<string, T>> | undefined,
  changes: Readonly<Record<string, T | null>> = {},
): Readonly<Record<string, T>> | undefined {
  if (Object.keys(changes).length === 0) return record;
  const kept = Object.entries({ ...record, ...changes }).filter(
    (entry): entry is [string, T] => entry[1] !== null,
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
