import { type Type, scalarCount } from "../ops/types";
import { cached } from "../text/cached";
import { FollowOnError } from "../text/diagnostic";
import { LIMITS, requireWithin } from "../text/limits";
import type { Span } from "../text/span";
import type { Viewpoint } from "./scope";
import type { ExpressionSyntax } from "./syntax";

interface Shape {
  readonly depth: number;
  /** With those of the structs within it. An array's element counts once. */
  readonly members: number;
}

const PLAIN: Shape = { depth: 0, members: 0 };
const shapes = new WeakMap<Type, Shape>();

/** Every later stage walks a type as a tree, which a few lines of structs can make vast. */
export function walkable(type: Type, span: Span): Type {
  const { depth, members } = shapeOf(type);
  requireWithin(LIMITS.typeDepth, depth, "This type", span);
  requireWithin(LIMITS.typeMembers, members, "This type, with the structs in it,", span);
  return type;
}

export function requireListable(type: Type, { span }: { readonly span: Span }): void {
  if (type.kind === "array" || type.kind === "struct")
    requireWithin(LIMITS.value, scalarCount(type), "This value", span);
}

/** A variable that is too large by itself is refused only if it is used. */
export function countDeclared(type: Type, name: ExpressionSyntax, { scope }: Viewpoint): void {
  if (scope.tally.declared > LIMITS.allValues.most) throw new FollowOnError();
  const numbers = scalarCount(type);
  if (numbers <= LIMITS.value.most) scope.tally.declared += numbers;
  const subject = `With \`${name.text}\`, the shader`;
  requireWithin(LIMITS.allValues, scope.tally.declared, subject, name.span);
}

/** A few words can construct a vast constant, which need never be declared. */
export function countConstructed(type: Type, span: Span, { scope }: Viewpoint): void {
  if (type.kind !== "array" && type.kind !== "struct") return;
  if (scope.tally.constructed > LIMITS.allValues.most) throw new FollowOnError();
  scope.tally.constructed += scalarCount(type);
  requireWithin(LIMITS.allValues, scope.tally.constructed, "With this value, the shader", span);
}

function shapeOf(type: Type): Shape {
  if (type.kind !== "struct" && type.kind !== "array" && type.kind !== "pointer") return PLAIN;
  return cached(shapes, type, () => {
    const members = type.kind === "struct" ? type.members.map((member) => member.type) : [];
    const inner =
      type.kind === "struct" ? members : [type.kind === "array" ? type.element : type.target];
    return inner.map(shapeOf).reduce(
      (sum, own) => ({
        depth: Math.max(sum.depth, own.depth + 1),
        members: sum.members + own.members,
      }),
      { depth: 1, members: members.length },
    );
  });
}
