import type { Expression, Value } from "../language/program";
import { expressionsIn } from "../language/walk";
import { typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import type { Span } from "../text/span";
import type { Option } from "./option";
import type { Sampler } from "./resources";
import type { Binding } from "./scene";
import { type Settings, oneOf, toOption, usual } from "./settings";
import { type Usage, valueIn } from "./usage";

const COMPARISONS: GPUCompareFunction[] = [
  "less",
  "less-equal",
  "greater",
  "greater-equal",
  "equal",
  "not-equal",
  "always",
  "never",
];

export function reflectSampler(
  value: Value,
  binding: Binding,
  usage: Usage,
  settings: Settings,
): { sampler: Sampler; options: Option[] } {
  const options: Option[] = [];
  /** The first choice is the default. */
  const choose = <T extends string>(label: string, first: T, ...others: T[]): T => {
    const [name, choices] = [`${value.name}.${label}`, [first, ...others]];
    const choice = settings.given(name, oneOf(choices)) ?? usual(first);
    options.push(toOption({ name, owner: value.name, label, control: { choices } }, choice));
    return choice.value;
  };
  const compares = typeName(value.type) === "sampler_comparison";
  const cannotFilter =
    !compares && usage.calls(/^texture/).some((call) => forbidsFiltering(call, value.name));
  const hasOwnMips = settings.all.some(({ name }) => name === `${value.name}.mips`);
  const sampler: Sampler = {
    name: value.name,
    binding,
    filter: cannotFilter ? choose("filter", "nearest") : choose("filter", "linear", "nearest"),
    ...(hasOwnMips && !cannotFilter && { mipFilter: choose("mips", "linear", "nearest") }),
    wrap: choose("wrap", "clamp-to-edge", "repeat", "mirror-repeat"),
    compare: compares ? choose("compare", "less", ...COMPARISONS.slice(1)) : undefined,
  };
  return { sampler, options };
}

/** Throws a SourceError at `span` if a print would need a sampler to stop filtering for the shader too. */
export function requireFilterable(
  snippets: readonly Expression[],
  samplers: readonly Sampler[],
  span: Span,
): void {
  const calls = snippets
    .flatMap((root) => expressionsIn(root))
    .filter(({ kind }) => kind === "operation");
  const clash = samplers.find(
    ({ name, filter, compare }) =>
      filter === "linear" && !compare && calls.some((call) => forbidsFiltering(call, name)),
  );
  if (!clash) return;
  const advice = `Set \`${clash.name}.filter = nearest\` to print this.`;
  throw new SourceError(`WebGPU filters neither depths nor integers. ${advice}`, span);
}

/** WebGPU filters neither depths nor integers. A sampler that is a parameter could be any. */
function forbidsFiltering({ operands }: Expression, sampler: string): boolean {
  return (
    operands.some(
      ({ type }) =>
        type.kind === "texture" && (type.texel !== "f32" || type.name.includes("depth")),
    ) &&
    operands.some(
      (operand) =>
        typeName(operand.type) === "sampler" &&
        (valueIn(operand)?.name === sampler || valueIn(operand)?.kind !== "var"),
    )
  );
}
