import type { FunctionDeclaration, Program } from "../language/program";
import { chooseDispatch, readDispatch, workgroupSizeOf } from "./dispatch";
import { parameterFields } from "./fields";
import type { Control, Option } from "./option";
import type { Pass } from "./scene";
import { type Choice, type Settings, countUpTo, readFlag, toOption, usual } from "./settings";
import { type Reflection, suppliesOf } from "./supplies";

const MAX_REPEATS = 1024;
const PASS_SETTINGS = ["workgroups", "repeats", "once"];

/** The entry points that the setting `scene:passes` lists, or none. */
export function listedPasses(program: Program, settings: Settings): FunctionDeclaration[] {
  const entries = computeEntries(program);
  const read = (text: string): FunctionDeclaration[] => {
    if (text === "all") return entries;
    const names = text.split(",").map((name) => name.trim());
    const found = entries.filter(({ name }) => names.includes(name));
    if (found.length === names.length)
      return found.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
    const known = entries.map(({ name }) => name).join(", ");
    throw new RangeError(
      `Write all, or list compute entry points, each once${known && `: ${known}`}.`,
    );
  };
  return settings.given("scene:passes", read)?.value ?? [];
}

export function passSettingNames(program: Program): string[] {
  return computeEntries(program).flatMap(({ name }) =>
    PASS_SETTINGS.map((setting) => `pass:${name}.${setting}`),
  );
}

/** `resources` are the names that it uses. Throws a SourceError if its workgroup size is not sound. */
export function planPass(
  program: Program,
  entry: FunctionDeclaration,
  resources: readonly string[],
  all: Reflection,
  settings: Settings,
): { pass: Pass; options: Option[] } {
  const options: Option[] = [];
  const choose = <T>(
    setting: string,
    control: Control,
    read: (text: string) => T,
    fallback: Choice<T>,
  ): T => {
    const [name, label] = [`pass:${entry.name}.${setting}`, `${entry.name}: ${setting}`];
    const choice = settings.given(name, read) ?? fallback;
    options.push(toOption({ name, label, control }, choice));
    return choice.value;
  };
  const workgroupSize = workgroupSizeOf(program, entry, all);
  const common = chooseDispatch(
    entry,
    workgroupSize,
    all,
    suppliesOf(all, new Set(resources)),
    settings,
  );
  const pass = {
    entry: entry.name,
    fields: parameterFields(entry),
    workgroupSize,
    dispatch: choose("workgroups", { choices: [], typed: "text" }, readDispatch, common),
    repeats: choose("repeats", { choices: [], typed: "count" }, countUpTo(MAX_REPEATS), usual(1)),
    isOnce: choose("once", { choices: ["false", "true"] }, readFlag, usual(false)),
    resources,
  };
  return { pass, options };
}

/** In the order of the text. */
function computeEntries({ functions }: Program): FunctionDeclaration[] {
  return functions
    .filter(({ stage }) => stage === "compute")
    .sort((a, b) => a.span.start - b.span.start);
}
