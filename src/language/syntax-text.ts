import { at } from "../text/lists";
import type { ExpressionSyntax } from "./syntax";

/** Spells out an expression that has no text of its own, as a part of an annotation has none. */
export function syntaxText({ kind, text, operands }: ExpressionSyntax): string {
  const list = (items: readonly ExpressionSyntax[]): string => items.map(syntaxText).join(", ");
  const side = (index: number): string => {
    const operand = at(operands, index);
    const isLoose = operand.kind === "binary" || (operand.kind === "unary" && kind !== "binary");
    return isLoose ? `(${syntaxText(operand)})` : syntaxText(operand);
  };
  switch (kind) {
    case "literal":
      return text;
    case "name":
      return operands.length > 0 ? `${text}<${list(operands)}>` : text;
    case "call":
      return `${side(0)}(${list(operands.slice(1))})`;
    case "index":
      return `${side(0)}[${list(operands.slice(1))}]`;
    case "member":
      return `${side(0)}.${text}`;
    case "unary":
      return `${text}${side(0)}`;
    case "binary":
      return `${side(0)} ${text} ${side(1)}`;
  }
}
