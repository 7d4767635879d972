import type { Spot } from "../cpu/trace/spots";
import { writtenNames } from "../dialects/places";
import { hasSideEffect } from "../language/flow";
import type { Expression } from "../language/program";
import { syntaxText } from "../language/syntax-text";
import { contentsOf, rootsOf } from "../language/walk";
import type { Print } from "../prints/print";
import { DEEDS, LACKS_NEIGHBOUR } from "../report/hazards";
import type { Hazard } from "../scene/results";
import { attempt } from "../text/diagnostic";
import { at } from "../text/lists";
import { type Datum, flatDatum } from "./datum";
import { datumText } from "./datum-text";
import type { Debuggee } from "./debuggee";
import type { Expressions } from "./expressions";
import { quoted } from "./sources";

export interface Operand {
  readonly name: string;
  readonly datum: Datum;
}

export interface HazardAccount {
  readonly hazard: Hazard;
  readonly text: string;
  readonly operands: readonly Operand[];
}

/** What has just happened, if the trace is at a hazard. */
export function accountOf(
  debuggee: Debuggee,
  expressions: Expressions,
  isHex: boolean,
): HazardAccount | undefined {
  const { shader, trace } = debuggee;
  const { spot } = trace;
  const { hazard } = spot;
  if (!hazard) return undefined;
  const { kind, span } = hazard;
  const assertion = shader.assertions.find((own) => kind === "assert" && own.span === span);
  const operands = assertion
    ? assertedOperands(assertion, spot, expressions).map(({ name, datum }) => ({
        name: writtenNames(shader.source, name),
        datum,
      }))
    : namedOperands(debuggee, hazard, spot);
  const code = assertion?.expression ?? quoted(shader.source, span);
  const subject = kind === "loop-limit" ? "This loop" : `\`${code}\``;
  const deed = kind === "domain" && operands.length === 0 ? LACKS_NEIGHBOUR : DEEDS[kind];
  const given = operands.map(({ name, datum }) => {
    const value = datumText(datum, isHex);
    return name === value ? value : `${name} = ${value}`;
  });
  const text = `${subject} ${deed}${given.length > 0 ? `, given ${given.join(" and ")}` : ""}.`;
  return { hazard, text, operands };
}

/** The values that the operation was given, each under its own text where that is known. */
function namedOperands({ shader }: Debuggee, hazard: Hazard, { site }: Spot): Operand[] {
  const { span, operands } = hazard;
  const isAt = (own: typeof span): boolean => own.start === span.start && own.end === span.end;
  const { statements = [], expressions = [] } = site.owner
    ? contentsOf(site.owner.declaration)
    : {};
  const operation = expressions.find(({ syntax }) => isAt(syntax.span));
  const compound = statements.find((own) => own.kind === "assign" && isAt(own.span));
  const all = operation?.operands ?? (compound ? rootsOf(compound) : []);
  const written = all.filter(({ type }, index) =>
    operation?.kind === "index" ? index === 1 : type.kind !== "texture",
  );
  return operands.map(({ type, value }, index) => {
    const own = written.length >= operands.length ? written[index] : undefined;
    const text = own && quoted(shader.source, own.syntax.span);
    return { name: text ?? `operand ${index + 1}`, datum: flatDatum(type, value) };
  });
}

/** An assertion records only that it failed, so what it compared is worked out now. */
function assertedOperands(
  { placement }: Print,
  { site }: Spot,
  expressions: Expressions,
): Operand[] {
  const root = placement.kind === "around" ? at(placement.carriers, 0) : placement.value.expression;
  if (hasSideEffect(root)) return [];
  const named = new Map(comparedIn(root).map((own) => [syntaxText(own.syntax), own]));
  return [...named].flatMap(
    ([name, own]) =>
      attempt([], () => ({ name, datum: expressions.probe(own, site).evaluate().datum })) ?? [],
  );
}

/** The outermost parts that are neither constant nor made of other booleans. */
function comparedIn(expression: Expression): Expression[] {
  if (expression.constant) return [];
  const { kind, type, operands } = expression;
  const isVerdict = "scalar" in type && type.scalar === "bool";
  return isVerdict && (kind === "logical" || kind === "operation")
    ? operands.flatMap(comparedIn)
    : [expression];
}
