import { POINTER_BUILTINS } from "../ops/builtins/resources";
import {
  type TextureParameter,
  TEXTURE_BUILTINS,
  textureSignature,
} from "../ops/builtins/textures";
import { converts } from "../ops/conversion";
import { typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { coerce } from "./constants";
import type { Expression } from "./program";
import type { ExpressionSyntax } from "./syntax";

/** The arguments that must be constant, and the range that each component must be in. */
const CONSTANT_RANGES: Partial<Record<string, [low: number, high: number]>> = {
  component: [0, 3],
  offset: [-8, 7],
};

export function isResourceBuiltin(name: string): boolean {
  return TEXTURE_BUILTINS.has(name) || POINTER_BUILTINS.has(name);
}

/** A call of a builtin that acts on a texture or through a pointer. Undefined if it is given neither. */
export function checkResourceCall(
  syntax: ExpressionSyntax,
  name: string,
  args: readonly Expression[],
): Expression | undefined {
  const call = { kind: "operation", name, syntax } as const;
  if (TEXTURE_BUILTINS.has(name)) {
    const texture = args.map(({ type }) => type).find((type) => type.kind === "texture");
    const signature = texture && textureSignature(name, texture);
    if (!signature) return undefined;
    const { parameters, result } = signature;
    const needed = parameters.filter(({ isOptional }) => !isOptional).length;
    if (args.length < needed || args.length > parameters.length) {
      const roles = parameters.map(({ role, isOptional }) => (isOptional ? `[${role}]` : role));
      const message = `With ${typeName(texture)}, \`${name}\` takes (${roles.join(", ")}).`;
      throw new SourceError(message, syntax.span);
    }
    const operands = args.map((arg, index) => checkArgument(name, arg, at(parameters, index)));
    return { ...call, type: result, operands };
  }
  const [pointer, ...others] = args;
  if (pointer?.type.kind !== "pointer") return undefined;
  const signature = POINTER_BUILTINS.get(name)?.(pointer.type);
  if (signature?.others.length !== others.length) return undefined;
  const values = others.map((arg, index) => coerce(arg, at(signature.others, index)));
  return { ...call, type: signature.result, operands: [pointer, ...values] };
}

function checkArgument(
  name: string,
  arg: Expression,
  { role, types }: TextureParameter,
): Expression {
  const fault = (wanted: string): SourceError =>
    new SourceError(`The ${role} of \`${name}\` must be ${wanted}.`, arg.syntax.span);
  const type = types.find((candidate) => converts(arg.type, candidate));
  if (!type) throw fault(`${types.map(typeName).join(" or ")}, but this is ${typeName(arg.type)}`);
  const range = CONSTANT_RANGES[role];
  if (range && !arg.constant?.every((value) => value >= range[0] && value <= range[1]))
    throw fault(`a constant from ${range[0]} to ${range[1]}`);
  return coerce(arg, type);
}
