import { checkExpression } from "../language/check-expression";
import { evaluate } from "../language/constants";
import type { Expression, FunctionDeclaration, Program } from "../language/program";
import { SourceError } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import { at } from "../text/lists";
import { parameterFields } from "./fields";
import type { Option } from "./option";
import { type Texture, isWritten } from "./resources";
import type { ComputeScene, Extent, Moment, Supplies, Triple } from "./scene";
import { type Choice, type Settings, countUpTo, guessed, oneOf, toOption, usual } from "./settings";
import type { Reflection } from "./supplies";
import { expressionsReached } from "./usage";

type Dispatch = ComputeScene["dispatch"];

/** What `width` and `height` count for in a dispatch's size, since a scene serves every picture. */
const USUAL_SIDE = 512;

/** How many workgroups run along each axis. */
export function workgroupCounts({ dispatch, workgroupSize }: ComputeScene, moment: Moment): Triple {
  const count = (axis: number): number => {
    const extent = at(dispatch, axis);
    return typeof extent === "number"
      ? extent
      : Math.ceil(moment[extent] / at(workgroupSize, axis));
  };
  return [count(0), count(1), count(2)];
}

/** How many invocations run along each axis. */
export function invocationCounts(scene: ComputeScene, moment: Moment): Triple {
  const [[x, y, z], [width, height, depth]] = [workgroupCounts(scene, moment), scene.workgroupSize];
  return [x * width, y * height, z * depth];
}

export function volumeOf([x, y, z]: Triple): number {
  return x * y * z;
}

export function pictureOf({ textures, picture }: ComputeScene): Texture | undefined {
  return textures.find(({ name }) => name === picture);
}

/** Throws a SourceError if the entry point's workgroup size is not sound. */
export function planDispatch(
  program: Program,
  entry: FunctionDeclaration,
  all: Reflection,
  supplies: Supplies,
  settings: Settings,
): Pick<ComputeScene, "workgroupSize" | "dispatch"> & { options: Option[] } {
  const workgroupSize = workgroupSizeOf(program, entry, all);
  const spec = { name: "scene:dispatch", label: "workgroups" };
  const dispatch = chooseDispatch(entry, workgroupSize, all, supplies, settings);
  const options = [toOption({ ...spec, control: { choices: [], typed: "text" } }, dispatch)];
  return { workgroupSize, dispatch: dispatch.value, options };
}

export function chooseDispatch(
  entry: FunctionDeclaration,
  size: Triple,
  all: Reflection,
  supplies: Supplies,
  settings: Settings,
): Choice<Dispatch> {
  const likely = likelyDispatch(entry, size, all, supplies);
  return (
    settings.given("scene:dispatch", (text) => readDispatch(text, size)) ??
    guessed(likely, likely.join(", "))
  );
}

export function choosePicture(
  { textures }: Supplies,
  settings: Settings,
): { picture?: string; options: Option[] } {
  const choices = textures.filter(isWritten).map(({ name }) => name);
  if (!choices[0]) return { options: [] };
  const target = { name: "scene:target", label: "picture", control: { choices } };
  const picture = settings.given(target.name, oneOf(choices)) ?? usual(choices[0]);
  return { picture: picture.value, options: choices.length > 1 ? [toOption(target, picture)] : [] };
}

/** The operands of `@workgroup_size`, which may name overrides. */
export function workgroupSides(
  { scope }: Program,
  { attributes }: FunctionDeclaration,
): Expression[] {
  const operands = attributes.find(({ name }) => name === "workgroup_size")?.operands ?? [];
  return operands.map((operand) => checkExpression(operand, { scope, offset: 0 }));
}

export function workgroupSizeOf(
  program: Program,
  entry: FunctionDeclaration,
  all: Reflection,
): Triple {
  const [x = 0, y = 1, z = 1] = workgroupSides(program, entry).map((side) =>
    Number(evaluate(side, all.overrides)[0]),
  );
  if ([x, y, z].every((side) => Number.isInteger(side) && side > 0)) return [x, y, z];
  const message = `\`${entry.name}\` needs a \`@workgroup_size\` of whole numbers from 1.`;
  throw new SourceError(message, entry.nameSyntax.span);
}

/** One invocation for each texel of what it writes, or else for each element of its longest table. */
function likelyDispatch(
  entry: FunctionDeclaration,
  size: Triple,
  { usage }: Reflection,
  { textures, tables }: Supplies,
): Dispatch {
  const knowsItsPlace = parameterFields(entry).some(({ io }) =>
    /^(global_invocation|workgroup)_/.test(io.builtin ?? ""),
  );
  if (!knowsItsPlace) return [1, 1, 1];
  const cover = (extent: Extent, axis: number): Extent =>
    typeof extent === "number"
      ? Math.min(Math.ceil(extent / at(size, axis)), LIMITS.workgroups.most)
      : extent;
  const written = textures.find(isWritten);
  if (written)
    return [cover(written.size[0], 0), cover(written.size[1], 1), cover(written.size[2], 2)];

  const usesRows = expressionsReached(entry).some(
    (use) => use.kind === "swizzle" && usage.originsOf(use).has("row"),
  );
  if (tables.some(({ length }) => length === "pixels") || (usesRows && textures.length > 0))
    return ["width", "height", 1];
  return [cover(Math.max(1, ...tables.map(({ length }) => Number(length))), 0), 1, 1];
}

export function readDispatch(text: string, size: Triple): Dispatch {
  const extents = text.split(",").map((word): Extent => {
    const trimmed = word.trim();
    return trimmed === "width" || trimmed === "height"
      ? trimmed
      : countUpTo(LIMITS.workgroups)(trimmed);
  });
  const [x = 1, y = 1, z = 1] = extents;
  if (extents.length > 3) throw new RangeError("A dispatch has up to three counts.");
  const invocations = [x, y, z].map((extent, axis) =>
    typeof extent === "number" ? extent * at(size, axis) : USUAL_SIDE,
  );
  if (invocations.reduce((a, b) => a * b) <= LIMITS.invocations.most) return [x, y, z];
  throw new RangeError(pastLimit("That", LIMITS.invocations));
}
