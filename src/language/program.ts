import type { Known } from "../ops/fold";
import type { Access, AddressSpace, Io, Type } from "../ops/types";
import type { Span } from "../text/span";
import type { Scope } from "./scope";
import type { AttributeSyntax, ExpressionSyntax } from "./syntax";

/** A module that has no errors, with every name resolved and every expression typed. */
export interface Program {
  readonly file: string;
  readonly text: string;
  readonly extensions: readonly string[];
  /** Module-scope values, each after those that it depends on. */
  readonly globals: readonly Value[];
  readonly functions: readonly FunctionDeclaration[];
  readonly scope: Scope;
}

export type Stage = "vertex" | "fragment" | "compute";

export interface Memory {
  readonly space: AddressSpace;
  readonly access: Access;
}

export interface Value {
  readonly kind: "var" | "let" | "const" | "override" | "parameter";
  readonly name: string;
  readonly nameSyntax: ExpressionSyntax;
  readonly span: Span;
  readonly type: Type;
  readonly initializer?: Expression;
  /** Where a `var` lives. */
  readonly memory?: Memory;
  readonly binding?: { readonly group: number; readonly binding: number };
  readonly overrideId?: number;
  readonly io?: Io;
}

export interface FunctionDeclaration {
  readonly kind: "function";
  readonly name: string;
  readonly nameSyntax: ExpressionSyntax;
  readonly span: Span;
  readonly stage?: Stage;
  readonly parameters: readonly Value[];
  readonly result: Type;
  readonly resultIo: Io;
  /** Those on the function, its parameters and its result. */
  readonly attributes: readonly AttributeSyntax[];
  readonly body: Block;
}

export type Declaration =
  Value | FunctionDeclaration | { readonly kind: "type"; readonly type: Type };

export type Expression = {
  readonly syntax: ExpressionSyntax;
  /** For a reference, the type that is stored there. */
  readonly type: Type;
  readonly operands: readonly Expression[];
  /** The flat value of a constant expression. */
  readonly constant?: readonly Known[];
  /** Set if the expression names a place in memory. */
  readonly memory?: Memory;
} & (
  | { readonly kind: "literal" | "index" | "construct" | "bitcast" | "address" | "dereference" }
  | { readonly kind: "name"; readonly value: Value }
  | { readonly kind: "member"; readonly index: number }
  | { readonly kind: "swizzle"; readonly components: readonly number[] }
  | { readonly kind: "logical"; readonly operator: "&&" | "||" }
  /** An operator or a builtin function. */
  | { readonly kind: "operation"; readonly name: string }
  | { readonly kind: "call"; readonly callee: FunctionDeclaration }
);

export interface Block {
  readonly kind: "block";
  readonly span: Span;
  readonly scope: Scope;
  readonly statements: Statement[];
}

export interface Clause {
  readonly selectors: readonly (number | "default")[];
  readonly body: Block;
}

/** `for`, `while` and `loop` alike. */
export interface Loop {
  readonly kind: "loop";
  readonly span: Span;
  readonly initializer?: Statement;
  readonly condition?: Expression;
  readonly update?: Statement;
  readonly body: Block;
  readonly continuing?: Block;
}

export interface Assignment {
  readonly kind: "assign";
  readonly span: Span;
  readonly target?: Expression;
  readonly operator?: string;
  readonly value: Expression;
}

export type Statement =
  | Block
  | Loop
  | Assignment
  | ({ readonly span: Span } & (
      | { readonly kind: "declare"; readonly declared: Value }
      | {
          readonly kind: "if";
          readonly condition: Expression;
          readonly body: Block;
          readonly otherwise?: Statement;
        }
      | { readonly kind: "switch"; readonly value: Expression; readonly clauses: readonly Clause[] }
      | { readonly kind: "call" | "const_assert"; readonly value: Expression }
      | { readonly kind: "return" | "break"; readonly value?: Expression }
      | { readonly kind: "continue" | "discard" }
    ));
