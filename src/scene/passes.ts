import type { FunctionDeclaration, Program } from "../language/program";
import { LIMITS } from "../text/limits";
import type { SceneRequest } from "./build";
import {
  chooseDispatch,
  choosePicture,
  planDispatch,
  readDispatch,
  workgroupSizeOf,
} from "./dispatch";
import { parameterFields } from "./fields";
import { type Control, FLAG_CONTROL, type Option } from "./option";
import type { ComputeScene, Pass, Supplies } from "./scene";
import { type Choice, type Settings, countUpTo, readFlag, toOption, usual } from "./settings";
import { type Reflection, suppliesOf } from "./supplies";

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

/** `namesIn` gives what a stage uses. Throws a SourceError if a workgroup size is not sound. */
export function planFrame(
  program: Program,
  { stages, all, settings }: SceneRequest,
  supplies: Supplies,
  namesIn: (entry: FunctionDeclaration) => string[],
): Pick<ComputeScene, "workgroupSize" | "dispatch" | "picture" | "passes" | "options"> {
  const { options, ...plan } = planDispatch(program, stages.main, all, supplies, settings);
  const { options: targets, picture } = choosePicture(supplies, settings);
  const hasCopy = supplies.textures.some(({ copyOf }) => copyOf);
  const planned = (stages.passes ?? (hasCopy ? [stages.main] : [])).map((entry) =>
    planPass(program, entry, namesIn(entry), all, settings),
  );
  const passes = planned.map(({ pass }) => pass);
  const chosen = passes.find(({ entry }) => entry === stages.main.name);
  if (!chosen) return { ...plan, picture, options: [...options, ...targets] };
  const ofPasses = planned.flatMap((own) => own.options);
  return {
    ...plan,
    dispatch: chosen.dispatch,
    picture,
    passes,
    options: [...ofPasses, ...targets],
  };
}

function planPass(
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
    dispatch: choose(
      "workgroups",
      { choices: [], typed: "text" },
      (text) => readDispatch(text, workgroupSize),
      common,
    ),
    repeats: choose(
      "repeats",
      { choices: [], typed: "count" },
      countUpTo(LIMITS.repeats),
      usual(1),
    ),
    isOnce: choose("once", FLAG_CONTROL, readFlag, usual(false)),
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
