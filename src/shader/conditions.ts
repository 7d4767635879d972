import { DEFINE_OPTION } from "../dialects/link";
import type { Source } from "../dialects/source";
import { CONDITIONS, type Option } from "../scene/option";

/** The conditions that decide the text. They are known even if it then has an error. */
export function conditionOptions({ link }: Source): Option[] {
  return (link?.conditions ?? []).map(({ name, holds, isDefined }) => ({
    name: DEFINE_OPTION + name,
    owner: CONDITIONS,
    label: name,
    value: String(holds),
    origin: isDefined ? "set" : "default",
    control: { choices: ["false", "true"] },
  }));
}
