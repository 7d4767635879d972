import { type Io, type Type, isConstructible, isInteger, typeName } from "../ops/types";
import { FollowOnError, SourceError } from "../text/diagnostic";
import { LIMITS } from "../text/limits";
import { checkExpression } from "./check-expression";
import { checkMemory, checkType, overriddenLength } from "./check-type";
import { coerce, concrete, isFixed } from "./constants";
import type { Expression, Memory, Value } from "./program";
import type { Viewpoint } from "./scope";
import { type AttributeSyntax, type ValueSyntax } from "./syntax";
import { countDeclared, requireListable } from "./type-limits";

/** Checks a `var`, `let`, `const` or `override`, in a function or at module scope. */
export function checkValue(syntax: ValueSyntax, from: Viewpoint, isLocal: boolean): Value {
  const { kind, name, span, attributes } = syntax;
  const fault = (message: string): SourceError =>
    new SourceError(`\`${name.text}\` ${message}.`, name.span);
  if (from.scope.tally.declared > LIMITS.allValues.most) throw new FollowOnError();
  const declaredType = syntax.type && checkType(syntax.type, from);
  let initializer: Expression | undefined =
    syntax.initializer && checkExpression(syntax.initializer, from);
  if (initializer && declaredType) initializer = coerce(initializer, declaredType);
  else if (initializer && kind !== "const") initializer = concrete(initializer);

  const type = declaredType ?? initializer?.type;
  if (!type) throw fault("needs a type or a value");
  if (kind === "const" && !initializer?.constant)
    throw fault("is a `const`, so its value must be constant; use `let`");
  if (kind === "override" && type.kind !== "scalar")
    throw fault("is an `override`, so it must be a scalar");
  if (kind === "let" && !initializer) throw fault("needs a value");
  const memory = kind === "var" ? memoryOf(syntax, type, isLocal) : undefined;
  const holdsValue = !memory || memory.space === "function" || memory.space === "private";
  const isAlias = kind === "let" && ["pointer", "texture", "sampler"].includes(type.kind);
  if (holdsValue && !isAlias && !isConstructible(type))
    throw fault(`cannot hold ${typeName(type)}`);
  if (isLocal) requireListable(type, name);
  if (holdsValue || memory.space === "uniform") countDeclared(type, name, from);
  const isFromHost = !holdsValue && !["workgroup", "handle"].includes(memory.space);
  const needsFixedSize = isFromHost && memory.space !== "storage";
  if ((isFromHost && holdsBool(type)) || (needsFixedSize && !isConstructible(type)))
    throw fault(`cannot hold ${typeName(type)} in ${memory.space} memory`);
  const isEndless = type.kind === "array" && type.count === undefined && !overriddenLength(type);
  if (memory?.space === "workgroup" && isEndless)
    throw fault("is in workgroup memory, so it needs a length");
  if (initializer && !holdsValue) throw fault("cannot be given a value here");
  if (initializer && !isLocal && !isFixed(initializer))
    throw fault("is at module scope, so its value can use only constants and overrides");

  const [group, binding, overrideId] = ["group", "binding", "id"].map((attribute) =>
    integerAttribute(attributes, attribute, from),
  );
  const slot = group === undefined || binding === undefined ? undefined : { group, binding };
  if (!holdsValue && !["workgroup", "immediate"].includes(memory.space) && !slot)
    throw fault("needs `@group` and `@binding`");
  return {
    kind,
    name: name.text,
    nameSyntax: name,
    span,
    type,
    initializer,
    memory,
    binding: slot,
    overrideId,
  };
}

export function checkIo(attributes: readonly AttributeSyntax[], from: Viewpoint): Io {
  const word = (name: string, index = 0): string | undefined =>
    attributes.find((attribute) => attribute.name === name)?.operands[index]?.text;
  const location = integerAttribute(attributes, "location", from);
  return {
    location,
    builtin: word("builtin"),
    interpolation: word("interpolate"),
    sampling: word("interpolate", 1),
  };
}

export function integerAttribute(
  attributes: readonly AttributeSyntax[],
  name: string,
  from: Viewpoint,
): number | undefined {
  const attribute = attributes.find((candidate) => candidate.name === name);
  if (!attribute) return undefined;
  const argument = attribute.operands[0] && checkExpression(attribute.operands[0], from);
  const isWhole = argument?.type.kind === "scalar" && isInteger(argument.type.scalar);
  const value = Number(isWhole ? argument.constant?.[0] : NaN);
  if (value >= 0) return value;
  throw new SourceError(
    `\`@${name}\` needs a constant integer that is not negative.`,
    attribute.span,
  );
}

function holdsBool(type: Type): boolean {
  if (type.kind === "struct") return type.members.some((member) => holdsBool(member.type));
  if (type.kind === "array") return holdsBool(type.element);
  return "scalar" in type && type.scalar === "bool";
}

function memoryOf({ template, name }: ValueSyntax, type: Type, isLocal: boolean): Memory {
  if (type.kind === "texture" || type.kind === "sampler")
    return { space: "handle", access: "read" };
  if (template.length > 0 || isLocal) {
    const memory = checkMemory(template.length > 0 ? template : ["function"], name);
    if ((memory.space === "function") === isLocal) return memory;
  }
  const advice = isLocal ? "must be a plain `var`" : "needs an address space, as in `var<private>`";
  throw new SourceError(`\`${name.text}\` ${advice}.`, name.span);
}
