import type * as wesl from "wesl/core";
import { SourceError } from "../text/diagnostic";
import { LIMITS, requireWithin } from "../text/limits";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type {
  AttributeSyntax,
  BlockSyntax,
  DeclarationSyntax,
  ExpressionSyntax,
  FieldSyntax,
  StatementSyntax,
  ValueSyntax,
} from "./syntax";

interface Extent {
  start: number;
  end: number;
}

type ValueElement =
  wesl.VarElem | wesl.GlobalVarElem | wesl.LetElem | wesl.ConstElem | wesl.OverrideElem;

/** Weakest first. The operators that WGSL never lets mix share a level. */
const PRECEDENCE = [
  ["||", "&&", "|", "^", "&"],
  ["==", "!=", "<", "<=", ">", ">="],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];

const STRENGTHS = new Map(
  PRECEDENCE.flatMap((level, index) => level.map((operator) => [operator, index] as const)),
);

const strength = (operator: string): number => STRENGTHS.get(operator) ?? -1;

/** The most operators of one strength that group together, each a level deeper than the next. */
function longestRun(operators: readonly string[]): number {
  const runs = PRECEDENCE.map(() => 0);
  let longest = 0;
  for (const level of operators.map(strength)) {
    runs.fill(0, level + 1);
    runs[level] = at(runs, level) + 1;
    longest = Math.max(longest, at(runs, level));
  }
  return longest;
}

/** Turns `wesl`'s elements into our own syntax, so that nothing else depends on their shape. */
export class SyntaxReader {
  constructor(
    private readonly code: string,
    private readonly spanAt: (start: number, end: number) => Span,
  ) {}

  declaration(element: wesl.AbstractElem): DeclarationSyntax {
    switch (element.kind) {
      case "gvar":
      case "const":
      case "override":
        return this.value(element);
      case "alias":
        return { kind: "alias", ...this.field(element, element.name, element.typeRef) };
      case "struct": {
        const members = element.members.map((m) => this.field(m, m.name, m.typeRef));
        return { kind: "struct", ...this.named(element, element.name), members };
      }
      case "fn":
        return {
          kind: "function",
          ...this.named(element, element.name),
          parameters: element.params.map((p) => this.field(p, p.name.decl, p.name.typeRef)),
          result: element.returnType && this.expression(element.returnType),
          resultAttributes: this.attributes(element.returnAttributes),
          body: this.block(element.body),
        };
      default: {
        const span = "start" in element ? this.span(element) : this.spanAt(0, 0);
        throw new SourceError(
          `\`${element.kind}\` is WESL, and this file must be plain WGSL.`,
          span,
        );
      }
    }
  }

  expression(element: wesl.ExpressionElem): ExpressionSyntax {
    return this.read(element, 1);
  }

  private read(element: wesl.ExpressionElem, depth: number): ExpressionSyntax {
    const span = this.span(element);
    requireWithin(LIMITS.expressionDepth, depth, "This expression", span);
    const inner = (operand: wesl.ExpressionElem): ExpressionSyntax => this.read(operand, depth + 1);
    switch (element.kind) {
      case "literal":
        return { kind: "literal", text: element.value, operands: [], span };
      case "ref":
        return { kind: "name", text: element.ident.originalName, operands: [], span };
      case "type": {
        const operands = element.templateParams?.map(inner) ?? [];
        return { kind: "name", text: element.name.originalName, operands, span };
      }
      case "parenthesized-expression":
        return inner(element.expression);
      case "component-expression":
        return {
          kind: "index",
          text: "[]",
          operands: [element.base, element.access].map(inner),
          span,
        };
      case "component-member-expression":
        return { kind: "member", text: element.access.name, operands: [inner(element.base)], span };
      case "unary-expression": {
        const text = this.textOf(element.operator);
        return { kind: "unary", text, operands: [inner(element.expression)], span };
      }
      case "binary-expression":
        return this.binary(element, depth);
      case "call-expression": {
        const name = inner(element.function);
        const callee = element.templateArgs
          ? { ...name, operands: element.templateArgs.map(inner) }
          : name;
        return {
          kind: "call",
          text: "()",
          operands: [callee, ...element.arguments.map(inner)],
          span,
        };
      }
    }
  }

  /** `wesl` groups `a && b * c > d` as `(a && b * c) > d`, so each run of operators is regrouped. */
  private binary(element: wesl.BinaryExpression, depth: number): ExpressionSyntax {
    const operands: wesl.ExpressionElem[] = [];
    const operators: string[] = [];
    const pending: (wesl.ExpressionElem | string)[] = [element];
    for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
      if (typeof part === "string") operators.push(part);
      else if (part.kind === "binary-expression") {
        const [start, end] = part.operator.span;
        pending.push(part.right, this.code.slice(start, end), part.left);
      } else operands.push(part);
    }

    const deepest = depth + (operators.length > 1 ? longestRun(operators) : 1);
    let next = 0;
    const climb = (weakest: number): ExpressionSyntax => {
      const [from, first] = [next, at(operands, next)];
      let left = this.read(first, deepest + 1);
      for (let text = operators[next]; text && strength(text) >= weakest; text = operators[next]) {
        next++;
        const right = climb(strength(text) + 1);
        const span = this.spanAt(first.start, at(operands, next).end);
        const isShift = strength(text) === strength("<<");
        if (isShift && next - from > 1) {
          throw new SourceError(`Put each side of \`${text}\` in parentheses.`, span);
        }
        left = { kind: "binary", text, operands: [left, right], span };
      }
      return left;
    };
    return climb(0);
  }

  private block(element: wesl.BlockElem, continuing?: wesl.ContinuingElem): BlockSyntax {
    const start = this.code.indexOf("{", element.start);
    const body =
      continuing && element.body.at(-1) === continuing ? element.body.slice(0, -1) : element.body;
    const statements = body.map((own) => this.statement(own)).filter((own) => own !== undefined);
    return { kind: "block", statements, span: this.spanAt(start, element.end) };
  }

  private statement(element: wesl.Statement): StatementSyntax | undefined {
    const span = this.span(element);
    // Read only to refuse WESL's conditions, which would otherwise be taken as true.
    this.attributes(element.attributes);
    const optional = (part: wesl.ExpressionElem | undefined): ExpressionSyntax | undefined =>
      part && this.expression(part);
    switch (element.kind) {
      case "empty":
        return undefined;
      case "continuing":
        throw new SourceError("`continuing` must come last in a `loop`.", span);
      case "block":
        return this.block(element);
      case "var":
      case "let":
      case "const":
        return this.value(element);
      case "assign": {
        const target = element.lhs.kind === "phony" ? undefined : this.expression(element.lhs);
        const operator = element.op.value.slice(0, -1) || undefined;
        return { kind: "assign", target, operator, value: this.expression(element.rhs), span };
      }
      case "increment":
      case "decrement": {
        const one = {
          kind: "literal",
          text: "1",
          operands: [],
          span: { ...span, start: span.end },
        } as const;
        const operator = element.kind === "increment" ? "+" : "-";
        return {
          kind: "assign",
          target: this.expression(element.target),
          operator,
          value: one,
          isStep: true,
          span,
        };
      }
      case "if": {
        const [condition, body] = [this.expression(element.condition), this.block(element.body)];
        return {
          kind: "if",
          condition,
          body,
          otherwise: element.else && this.statement(element.else),
          span,
        };
      }
      case "switch": {
        for (const clause of element.clauses) this.attributes(clause.attributes);
        const clauses = element.clauses.map((clause) => ({
          selectors: clause.selectors.map((s) => (s === "default" ? s : this.expression(s))),
          body: this.block(clause.body),
        }));
        return { kind: "switch", value: this.expression(element.selector), clauses, span };
      }
      case "for":
        return {
          kind: "loop",
          initializer: element.init && this.statement(element.init),
          condition: optional(element.condition),
          update: element.update && this.statement(element.update),
          body: this.block(element.body),
          span,
        };
      case "while":
        return {
          kind: "loop",
          condition: optional(element.condition),
          body: this.block(element.body),
          span,
        };
      case "loop": {
        const continuing = element.continuing && this.block(element.continuing.body);
        return {
          kind: "loop",
          body: this.block(element.body, element.continuing),
          continuing,
          span,
        };
      }
      case "call":
        return { kind: "call", value: this.expression(element.call), span };
      case "assert":
        return { kind: "const_assert", value: this.expression(element.expression), span };
      case "return":
        return { kind: "return", value: optional(element.value), span };
      case "break":
        return { kind: "break", value: optional(element.condition), span };
      case "continue":
      case "discard":
        return { kind: element.kind, span };
    }
  }

  private value(element: ValueElement): ValueSyntax {
    const { decl, typeRef } = element.name;
    return {
      kind: element.kind === "gvar" ? "var" : element.kind,
      name: this.word(decl),
      attributes: this.attributes(element.attributes),
      span: this.span(element),
      template: "template" in element ? (element.template?.map(({ name }) => name) ?? []) : [],
      type: typeRef && this.expression(typeRef),
      initializer: element.init && this.expression(element.init),
    };
  }

  private field(
    element: Extent & wesl.HasAttributes,
    name: Extent,
    type: wesl.TypeRefElem | undefined,
  ): FieldSyntax {
    if (!type) throw new SourceError("This needs a type.", this.span(name));
    return Object.assign(this.named(element, name), { type: this.expression(type) });
  }

  private named(element: Extent & wesl.HasAttributes, name: Extent): Omit<FieldSyntax, "type"> {
    return {
      name: this.word(name),
      attributes: this.attributes(element.attributes),
      span: this.span(element),
    };
  }

  private attributes(elements: wesl.AttributeElem[] = []): AttributeSyntax[] {
    return elements.map((element) => {
      const { attribute } = element;
      const span = this.span(element);
      const name = attribute.kind === "@attribute" ? attribute.name : attribute.kind.slice(1);
      switch (attribute.kind) {
        case "@attribute":
          return {
            name,
            span,
            operands: (attribute.params ?? []).map((p) => this.expression(p.expression)),
          };
        case "@builtin":
          return { name, span, operands: [this.word(attribute.param)] };
        case "@interpolate":
          return { name, span, operands: attribute.params.map((word) => this.word(word)) };
        case "@diagnostic":
          return { name, span, operands: [] };
        default:
          throw new SourceError(`\`@${name}\` is WESL, and this file must be plain WGSL.`, span);
      }
    });
  }

  private word(extent: Extent): ExpressionSyntax {
    return { kind: "name", text: this.textOf(extent), operands: [], span: this.span(extent) };
  }

  private textOf({ start, end }: Extent): string {
    return this.code.slice(start, end);
  }

  private span({ start, end }: Extent): Span {
    return this.spanAt(start, end);
  }
}
