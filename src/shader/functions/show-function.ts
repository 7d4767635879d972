import type { FunctionDeclaration, Program, Value } from "../../language/program";
import { type Type, isConstructible, scalarCount, typeName } from "../../ops/types";
import type { ShownFunction } from "../../scene/scene";
import { SourceError } from "../../text/diagnostic";
import { at } from "../../text/lists";
import { type AddedStage, freeBinding, freshName } from "../added-stages";
import { Arguments } from "./arguments";
import { colorOf, shownLeaf } from "./color";
import COLORS_WGSL from "./colors.wgsl";
import { planSweep } from "./domain";
import { assembled, leavesIn } from "./leaves";

/** A fragment stage that calls a plain function at each pixel. */
export interface FunctionStage extends AddedStage {
  readonly shown: ShownFunction;
  /** Each is `NAME = VALUE`, and is what an input has unless the user sets it. */
  readonly presets: readonly string[];
  /** The stage's own values that are printed just before it returns, and what each is called. */
  readonly readouts: readonly { readonly local: string; readonly label: string }[];
}

const MAX_SCALARS = 1024;
const NO_RESULT = { text: "vec3f(0.25)", legend: "plain grey, since it returns nothing" };

/** `code` is the text with no comments. Throws a SourceError for a parameter that cannot be supplied. */
export function showFunction(
  { globals, functions }: Program,
  code: string,
  called: FunctionDeclaration,
): FunctionStage {
  const prefix = freshName(code, "shown");
  const [name, pixel, result] = [`${prefix}_function`, `${prefix}_pixel`, `${prefix}_result`];
  const args = new Arguments(freshName(code, `${called.name}_args`));
  let binding = freeBinding(globals);
  const parameters = called.parameters.map((parameter, index) => {
    const held = heldType(called, parameter);
    const leaves = held ? leavesIn(held, [parameter.name]) : [];
    return { parameter, held, leaves, local: `${prefix}_${index}` };
  });
  const sweep = planSweep(
    parameters.flatMap(({ leaves }) => leaves),
    args,
    pixel,
  );

  const sweeping = [...(sweep?.values.values() ?? [])].join();
  const hider = functions.find((own) => new RegExp(`(?<![\\w.])${own.name}\\(`).test(sweeping));
  if (hider) {
    const message = `\`${called.name}\` cannot be previewed by itself: its argument is made with WGSL's \`${hider.name}\`, which this hides. Rename it.`;
    throw new SourceError(message, hider.nameSyntax.span);
  }

  const declarations: string[] = [];
  const statements: string[] = [];
  const readouts: FunctionStage["readouts"][number][] = [];
  const changed: { local: string; label: string; type: Type }[] = [];
  const given = parameters.map(({ parameter: { name: own, type }, held, leaves, local }) => {
    if (!held) {
      const handle = freshName(code, `${called.name}_${own}`);
      declarations.push(`@group(0) @binding(${binding++}) var ${handle}: ${typeName(type)};`);
      return handle;
    }
    const values = leaves.map(
      (leaf) => sweep?.values.get(leaf) ?? args.add(leaf.path.join("_"), leaf.type),
    );
    statements.push(`let ${local} = ${assembled(held, values.values())};`);
    if (leaves.some((leaf) => sweep?.values.has(leaf))) readouts.push({ local, label: own });
    if (type.kind !== "pointer") return local;
    const target = `${local}_target`;
    if (type.space === "private") declarations.push(`var<private> ${target}: ${typeName(held)};`);
    statements.push(`${type.space === "private" ? "" : "var "}${target} = ${local};`);
    changed.push({ local: target, label: `*${own} afterwards`, type: held });
    return `&${target}`;
  });

  const call = `${called.name}(${given.join(", ")});`;
  const hasResult = called.result.kind !== "void";
  const label = `${called.name}(${called.parameters.map((own) => own.name).join(", ")})`;
  const outputs = [
    ...(hasResult ? [{ local: result, label, type: called.result }] : []),
    ...changed,
  ];
  const [output] = outputs;
  const leaf = output && shownLeaf(leavesIn(output.type));
  const color = leaf
    ? colorOf(leaf, sweep, args, { prefix, pixel, result: output.local })
    : NO_RESULT;
  const swept = [...(sweep?.values.keys() ?? [])].map(({ path, access }) => at(path, 0) + access);
  return {
    name,
    text: [
      ...declarations,
      ...args.declarations(`${prefix}_Arguments`, binding),
      COLORS_WGSL.replaceAll("PREFIX", prefix),
      `@fragment fn ${name}(@builtin(position) ${pixel}: vec4f) -> @location(0) vec4f {`,
      ...statements,
      hasResult ? `let ${result} = ${call}` : call,
      `return vec4f(${color.text}, 1.0);`,
      "}",
    ].join("\n"),
    shown: {
      swept,
      legend: leaf?.access ? `${color.legend}, from its ${leaf.access}` : color.legend,
      isSquare: sweep?.isSquare ?? false,
    },
    presets: args.presets,
    readouts: [...readouts, ...outputs],
  };
}

/** What a parameter holds or points to. Undefined for a texture or a sampler. */
function heldType(
  called: FunctionDeclaration,
  { name, type, nameSyntax }: Value,
): Type | undefined {
  if (type.kind === "texture" || type.kind === "sampler") return undefined;
  const refuse = (reason: string): SourceError =>
    new SourceError(
      `\`${called.name}\` cannot be previewed by itself: \`${name}\` ${reason}.`,
      nameSyntax.span,
    );
  if (type.kind === "pointer" && type.space !== "function" && type.space !== "private")
    throw refuse(`points into ${type.space} memory`);
  const held = type.kind === "pointer" ? type.target : type;
  if (isConstructible(held) && scalarCount(held) <= MAX_SCALARS) return held;
  throw refuse(`holds more than ${MAX_SCALARS} numbers`);
}
