import type { FunctionDeclaration } from "../language/program";
import { statementsOf } from "../language/walk";
import type { Type } from "../ops/types";
import { insertion } from "../text/edits";
import type { Span } from "../text/span";
import type { Names } from "./names";
import { type Declaration, type Patch, functionText } from "./patch";

/** A function that gives the zero value, since a local may hide the type's name where it is wanted. */
export function zeroOf(type: Type, owner: Span, names: Names): Declaration & { call: string } {
  const [call, name] = [`lens_zero_${owner.start}()`, names.ofType(type)];
  return { call, owner, text: functionText(`fn ${call} -> ${name}`, [`return ${name}();`]) };
}

/** WGSL zeroes a bare `var` each time that it is reached. In a loop, SwiftShader does so only once. */
export function zeroVariables(
  code: string,
  functions: readonly FunctionDeclaration[],
  names: Names,
): Patch {
  const zeros = statementsOf(functions)
    .filter((statement) => statement.kind === "declare")
    .map(({ declared }) => declared)
    .filter(({ initializer }) => !initializer)
    .map(({ type, nameSyntax }) => zeroOf(type, nameSyntax.span, names));
  return {
    edits: zeros.map(({ call, owner }) =>
      insertion(code.indexOf(";", owner.end), ` = ${call}`, owner),
    ),
    declarations: zeros,
  };
}
