import type { Expression, FunctionDeclaration, Value } from "../language/program";
import { expressionsOf } from "../language/walk";
import { concreteType } from "../ops/conversion";
import { scalarCount, typeName, vectorType } from "../ops/types";
import { type Edit, insertion } from "../text/edits";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import { type Declaration, type Patch, functionText } from "./patch";

/**
 * Has every `textureStore` say which texel it stores. Textures cannot be compared, so a parameter
 * that is stored to gets a flag beside it, which says whether it is the picture.
 */
export function tapStores(
  code: string,
  functions: readonly FunctionDeclaration[],
  picture: string,
): Patch {
  const expressions = expressionsOf(functions);
  const edits: Edit[] = [];
  const declarations: Declaration[] = [];
  const putFirst = (name: Span, text: string): void => {
    edits.push(insertion(code.indexOf("(", name.end) + 1, `${text}, `, name));
  };

  const flagged = new Set<Value>();
  const flagName = ({ nameSyntax }: Value): string => `lens_is_picture_${nameSyntax.span.start}`;
  const isPicture = (texture: Expression): string => {
    if (texture.kind !== "name") return "false";
    const { value } = texture;
    if (value.initializer) return isPicture(value.initializer);
    if (value.kind !== "parameter") return String(value.name === picture);
    flagged.add(value);
    return flagName(value);
  };

  for (const store of expressions) {
    if (store.kind !== "operation" || store.name !== "textureStore") continue;
    const owner = calleeSpan(store);
    const name = `lens_store_${owner.start}`;
    edits.push({ ...owner, text: name });
    putFirst(owner, isPicture(at(store.operands, 0)));
    declarations.push({ text: storeFunction(name, store.operands), owner });
  }
  // The set grows as callers turn out to pass on parameters of their own.
  for (const parameter of flagged) {
    for (const callee of functions.filter(({ parameters }) => parameters.includes(parameter))) {
      putFirst(callee.nameSyntax.span, `${flagName(parameter)}: bool`);
      const index = callee.parameters.indexOf(parameter);
      for (const call of expressions) {
        if (call.kind === "call" && call.callee === callee)
          putFirst(calleeSpan(call), isPicture(at(call.operands, index)));
      }
    }
  }
  return { edits, declarations };
}

function calleeSpan({ syntax }: Expression): Span {
  return at(syntax.operands, 0).span;
}

function storeFunction(name: string, operands: readonly Expression[]): string {
  const [texture, ...places] = operands.slice(0, -1).map(({ type }) => type);
  const texel = vectorType(texture?.kind === "texture" ? texture.texel : "f32", 4);
  const types = [at(operands, 0).type, ...places.map(concreteType), texel];
  const args = types.map((_, index) => `argument_${index}`);
  const parameters = types.map((type, index) => `${at(args, index)}: ${typeName(type)}`);
  const given = places.map(
    (type, index) => `${typeName(vectorType("u32", scalarCount(type)))}(${at(args, index + 1)})`,
  );
  const zeros = ["0u", "0u", "0u"].slice(places.reduce((sum, type) => sum + scalarCount(type), 0));
  return functionText(`fn ${name}(is_picture: bool, ${parameters.join(", ")})`, [
    `lens_note_store(is_picture, vec3u(${[...given, ...zeros].join(", ")}));`,
    `textureStore(${args.join(", ")});`,
  ]);
}
