import type { Program, Value } from "../language/program";
import type { Known } from "../ops/fold";
import { type Diagnostic, attempt } from "../text/diagnostic";
import { LIMITS } from "../text/limits";
import type { Span } from "../text/span";
import { Assignments } from "./assignments";
import { withCopies } from "./copies";
import { reflectInputs } from "./inputs";
import type { Option } from "./option";
import { readRange } from "./ranges";
import { reflectSampler } from "./samplers";
import type { Supplies, Variable } from "./scene";
import { type Settings, countUpTo } from "./settings";
import { reflectTables } from "./tables";
import { reflectTexture } from "./textures";
import { Usage } from "./usage";
import { sizeFault, toVariable } from "./variables";

/** All that a host would give a program, whichever of its entry points runs. */
export interface Reflection extends Supplies {
  readonly options: readonly Option[];
  readonly overrides: ReadonlyMap<Value, readonly Known[]>;
  readonly usage: Usage;
}

export const NO_SUPPLIES: Supplies = {
  variables: [],
  inputs: [],
  tables: [],
  textures: [],
  samplers: [],
};

export function reflect(
  program: Program,
  settings: Settings,
  rangeTexts: readonly { readonly text: string; readonly span: Span }[],
  diagnostics: Diagnostic[],
): Reflection {
  const supplied = new Map<Value, Variable>();
  for (const value of program.globals) {
    const variable = toVariable(value);
    if (variable && !sizeFault(variable)) supplied.set(value, variable);
  }
  const variables = [...supplied.values()];
  const usage = new Usage(program);
  const handles = program.globals.filter(({ memory }) => memory?.space === "handle");
  const handleNames = handles.map(({ name }) => name);

  const assignments = new Assignments(program, variables, settings, handleNames);
  const ranges = rangeTexts.flatMap(
    ({ text, span }) =>
      attempt(diagnostics, () => readRange(program, variables, text, span), "warning") ?? [],
  );
  // A host that gives every buffer one size, and clears it.
  const hostBytes = settings.given("scene:storage", countUpTo(LIMITS.storageBuffer))?.value;
  const { inputs, overrides } = reflectInputs(
    program,
    supplied,
    assignments,
    ranges,
    hostBytes !== undefined,
    diagnostics,
  );
  const { tables, options } = reflectTables(
    program,
    supplied,
    assignments,
    usage,
    settings,
    hostBytes,
  );
  const declared = handles.flatMap((value) => {
    const { type, binding } = value;
    if (type.kind !== "texture" || !binding) return [];
    return attempt(diagnostics, () => reflectTexture(value, type, binding, usage, settings)) ?? [];
  });
  const textures = withCopies(declared, settings);
  const samplers = handles.flatMap((value) =>
    value.type.kind === "sampler" && value.binding
      ? reflectSampler(value, value.binding, usage, settings)
      : [],
  );
  const handleOptions = [...textures, ...samplers].flatMap((handle) => handle.options);
  for (const owner of handleNames) {
    settings.rejectUnknown(
      (name) => name.split(".")[0] === owner,
      handleOptions.filter((option) => option.owner === owner).map(({ name }) => name),
    );
  }
  return {
    variables,
    inputs,
    tables,
    textures: textures.map(({ texture }) => texture),
    samplers: samplers.map(({ sampler }) => sampler),
    options: [...handleOptions, ...options],
    overrides,
    usage,
  };
}

/** The supplies and options of the module-scope values with these names. */
export function suppliesOf(
  all: Reflection,
  names: ReadonlySet<string>,
): Supplies & { options: Option[] } {
  return {
    variables: all.variables.filter(({ name }) => names.has(name)),
    inputs: all.inputs.filter(({ variable }) => names.has(variable)),
    tables: all.tables.filter(({ variable }) => names.has(variable)),
    textures: all.textures.filter(({ name }) => names.has(name)),
    samplers: all.samplers.filter(({ name }) => names.has(name)),
    options: all.options.filter(({ owner = "" }) => names.has(owner.split(".")[0] ?? "")),
  };
}
