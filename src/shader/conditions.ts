import { DEFINE_OPTION } from "../dialects/link";
import type { Source } from "../dialects/source";
import { CONDITIONS, FLAG_CONTROL, type Option } from "../scene/option";

/** The conditions that decide the text. They are known even if it then has an error. */
export function conditionOptions({ link }: Source): Option[] {
  return (link?.conditions ?? []).map(({ name, holds, isDefined, isAssumed, value }) => ({
    name: DEFINE_OPTION + name,
    owner: CONDITIONS,
    label: name,
    value: value ?? String(holds),
    origin: isAssumed ? "guess" : isDefined ? "set" : "default",
    control: value === undefined ? FLAG_CONTROL : { choices: [], typed: "text" },
  }));
}
