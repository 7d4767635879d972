import type { Span } from "../text/span";

/**
 * An expression or a type, which WGSL spells alike. `text` is the literal, name, member or
 * operator. A call's first operand is its callee, and a name's operands are its template list.
 */
export interface ExpressionSyntax {
  readonly kind: "literal" | "name" | "call" | "index" | "member" | "unary" | "binary";
  readonly text: string;
  readonly operands: readonly ExpressionSyntax[];
  readonly span: Span;
}

export interface AttributeSyntax {
  readonly name: string;
  readonly operands: readonly ExpressionSyntax[];
  readonly span: Span;
}

export interface NamedSyntax {
  readonly name: ExpressionSyntax;
  readonly attributes: readonly AttributeSyntax[];
  readonly span: Span;
}

export interface FieldSyntax extends NamedSyntax {
  readonly type: ExpressionSyntax;
}

export interface ValueSyntax extends NamedSyntax {
  readonly kind: "var" | "let" | "const" | "override";
  readonly template: readonly string[];
  readonly type?: ExpressionSyntax;
  readonly initializer?: ExpressionSyntax;
}

export interface FunctionSyntax extends NamedSyntax {
  readonly kind: "function";
  readonly parameters: readonly FieldSyntax[];
  readonly result?: ExpressionSyntax;
  readonly resultAttributes: readonly AttributeSyntax[];
  readonly body: BlockSyntax;
}

export type DeclarationSyntax =
  | ValueSyntax
  | FunctionSyntax
  | (NamedSyntax & { readonly kind: "struct"; readonly members: readonly FieldSyntax[] })
  | (FieldSyntax & { readonly kind: "alias" });

/** Its span runs from one brace to the other, leaving out any attributes. */
export interface BlockSyntax {
  readonly kind: "block";
  readonly statements: readonly StatementSyntax[];
  readonly span: Span;
}

export interface ClauseSyntax {
  readonly selectors: readonly (ExpressionSyntax | "default")[];
  readonly body: BlockSyntax;
}

export interface LoopSyntax {
  readonly kind: "loop";
  readonly initializer?: StatementSyntax;
  readonly condition?: ExpressionSyntax;
  readonly update?: StatementSyntax;
  readonly body: BlockSyntax;
  readonly continuing?: BlockSyntax;
  readonly span: Span;
}

export interface AssignSyntax {
  readonly kind: "assign";
  /** Absent for `_ = value`. */
  readonly target?: ExpressionSyntax;
  /** The operator of a compound assignment. `i++` is read as `i += 1`. */
  readonly operator?: string;
  /** Set for `++` and `--`. */
  readonly isStep?: boolean;
  readonly value: ExpressionSyntax;
  readonly span: Span;
}

export type StatementSyntax =
  | BlockSyntax
  | ValueSyntax
  | LoopSyntax
  | AssignSyntax
  | ({ readonly span: Span } & (
      | {
          readonly kind: "if";
          readonly condition: ExpressionSyntax;
          readonly body: BlockSyntax;
          readonly otherwise?: StatementSyntax;
        }
      | {
          readonly kind: "switch";
          readonly value: ExpressionSyntax;
          readonly clauses: readonly ClauseSyntax[];
        }
      | { readonly kind: "call" | "const_assert"; readonly value: ExpressionSyntax }
      /** The value of a `break` is its `if` condition. */
      | { readonly kind: "return" | "break"; readonly value?: ExpressionSyntax }
      | { readonly kind: "continue" | "discard" }
    ));

export interface ModuleSyntax {
  readonly extensions: readonly string[];
  readonly declarations: readonly DeclarationSyntax[];
  readonly assertions: readonly ExpressionSyntax[];
}

/** As `sameSyntax`, but a pointer stands for its target, so `p.x` is `(*p).x`. */
export function samePlace(a: ExpressionSyntax, b: ExpressionSyntax): boolean {
  return sameSyntax(withoutStars(a), withoutStars(b));
}

function withoutStars(syntax: ExpressionSyntax): ExpressionSyntax {
  const { kind, text, operands } = syntax;
  const [base] = operands;
  if (base && kind === "unary" && text === "*") return withoutStars(base);
  const isAccess = base && (kind === "index" || kind === "member");
  return isAccess ? { ...syntax, operands: operands.with(0, withoutStars(base)) } : syntax;
}

/** Whether two expressions are spelled alike, but for spaces, comments and parentheses. */
export function sameSyntax(a: ExpressionSyntax, b: ExpressionSyntax): boolean {
  return (
    a.kind === b.kind &&
    (a.text === b.text || isSameFloat(a.text, b.text)) &&
    a.operands.length === b.operands.length &&
    a.operands.every((operand, index) => {
      const other = b.operands[index];
      return other !== undefined && sameSyntax(operand, other);
    })
  );
}

/** As `2.` and `2.0` are. `2` is not, since it can make a division an integer's. */
function isSameFloat(a: string, b: string): boolean {
  return [a, b].every((text) => /^\d*(\.|\de)/.test(text)) && Number(a) === Number(b);
}
