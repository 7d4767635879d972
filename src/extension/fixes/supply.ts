import { analyze } from "../../language/analyze";
import { type Type, scalarType, typeName, vectorType } from "../../ops/types";
import { liveComponents } from "../../scene/guess";
import { blankComments } from "../../text/comments";
import { capitalized } from "../../text/wording";
import { undeclaredName } from "./undeclared";

/** A variable to declare, or a member of one, with the types that it may have, likeliest first. */
interface Slot {
  readonly variable: string;
  readonly member?: string;
  readonly types: readonly string[];
}

const LIVE_TYPES: Type[] = [
  ...(["f32", "u32", "i32"] as const).map(scalarType),
  ...[2, 3, 4].map((size) => vectorType("f32", size)),
  vectorType("u32", 2),
];
/** Shadertoy's types come first for its own names. Ports often shorten its vectors. */
const KNOWN: readonly (readonly [RegExp, ...string[]])[] = [
  [/^iResolution$/, "vec3f"],
  [/^iMouse$|^iDate$/, "vec4f"],
  [/^iFrame$/, "i32"],
  [/^iChannel\d$/, "texture_2d<f32>"],
  [/^iChannel\d_?[sS]ampler$|^iSampler\d?$/, "sampler"],
];

/**
 * Declarations for all the well-known inputs that the text uses and lacks, if `name` is one. Of the
 * types that an input could have, it gets the one that leaves the fewest errors.
 */
export function planSupply(
  text: string,
  name: string,
): { names: string[]; declarations: string } | undefined {
  const code = blankComments(text);
  let slots = slotsFor(name, code);
  if (slots.length === 0) return undefined;
  const errorsWith = (tried: readonly Slot[]): { message: string }[] =>
    analyze("", `${text}\n${declare(tried, code)}`).diagnostics.filter(
      ({ severity }) => severity === "error",
    );

  // A statement stops at its first fault, so declaring one name can bring another to light.
  for (let before = 0; before < slots.length;) {
    before = slots.length;
    for (let index = 0; index < before; index++) slots = withBestType(slots, index, errorsWith);
    const missing = new Set(errorsWith(slots).flatMap((error) => undeclaredName(error) ?? []));
    for (const { variable } of slots) missing.delete(variable);
    slots = [...slots, ...[...missing].flatMap((other) => slotsFor(other, code))];
  }
  const names = [...new Set(slots.map(({ variable }) => variable))];
  return { names, declarations: declare(slots, code) };
}

function withBestType(
  slots: Slot[],
  index: number,
  errorsWith: (tried: readonly Slot[]) => { message: string }[],
): Slot[] {
  // Getting as far as another undeclared name is progress.
  const cost = (tried: Slot[]): number =>
    errorsWith(tried).filter((error) => !undeclaredName(error)).length;
  const slot = slots[index];
  let [best, least] = [slots, cost(slots)];
  for (const type of slot?.types.slice(1) ?? []) {
    if (!slot || least === 0) break;
    const tried = slots.with(index, { ...slot, types: [...new Set([type, ...slot.types])] });
    const own = cost(tried);
    if (own < least) [best, least] = [tried, own];
  }
  return best;
}

/** A name that is not well known may still be a struct of such, as in `inputs.time`. */
function slotsFor(variable: string, code: string): Slot[] {
  // A missing `t` is more likely a slip than an input.
  const types = variable.length > 2 ? typesOf([variable]) : [];
  if (types.length > 0) return [{ variable, types }];
  const uses = [...code.matchAll(/(?<![.\w])(\w+)\s*\.\s*(\w+)/g)];
  const members = new Set(
    uses.flatMap(([, owner, member = ""]) => (owner === variable ? member : [])),
  );
  const slots = [...members].map((member) => ({
    variable,
    member,
    types: typesOf([variable, member]),
  }));
  return slots.every((slot) => slot.types.length > 0) ? slots : [];
}

function typesOf(path: readonly string[]): string[] {
  const [, ...known] = KNOWN.find(([pattern]) => pattern.test(path.at(-1) ?? "")) ?? [];
  const live = LIVE_TYPES.filter((type) => liveComponents(path, type)).map(typeName);
  return [...new Set([...known, ...live])];
}

function declare(slots: readonly Slot[], code: string): string {
  const taken = [...code.matchAll(/@\s*binding\s*\(\s*(\d+)/g)].map(([, number]) => Number(number));
  const free = Math.max(-1, ...taken) + 1;
  const variables = [...new Set(slots.map(({ variable }) => variable))];
  const lines = variables.map((variable, index) => {
    const own = slots.filter((slot) => slot.variable === variable);
    const members = own.flatMap(({ member, types }) =>
      member ? `${member}: ${types[0] ?? ""}` : [],
    );
    const struct = `Supplied${capitalized(variable)}`;
    const type = members.length > 0 ? struct : (own[0]?.types[0] ?? "");
    const space = /^(texture|sampler)/.test(type) ? "" : "<uniform>";
    const line = `@group(0) @binding(${free + index}) var${space} ${variable}: ${type};\n`;
    return members.length > 0 ? `struct ${struct} { ${members.join(", ")} }\n${line}` : line;
  });
  return lines.join("");
}
