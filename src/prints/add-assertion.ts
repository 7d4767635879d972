import { type Source, readSource } from "../dialects/source";
import { analyze } from "../language/analyze";
import type { Program } from "../language/program";
import type { ExpressionSyntax } from "../language/syntax";
import { concreteType } from "../ops/conversion";
import { type Type, isFloat, typeName } from "../ops/types";
import { type Diagnostic, SourceError } from "../text/diagnostic";
import { type Edit, applyEdits } from "../text/edits";
import type { Span } from "../text/span";
import { collectPrints } from "./collect";
import { PrintResolver } from "./resolve";
import { smallest, tightened } from "./selection";
import { type Occurrence, occurrencesIn } from "./sites";
import { atLineEnd, onLineAbove, startsItsLine, writtenLine } from "./write";

export interface PlannedAssertion extends Edit {
  /** The part of the text that is only a suggestion, for the user to type over. */
  readonly suggestion?: { readonly start: number; readonly end: number };
}

/** An assertion of the selected condition, or a first draft of one about the selected number. */
export function planAssertion(program: Program, source: Source, selection: Span): PlannedAssertion {
  const resolver = new PrintResolver(program, source);
  const span = tightened(source.code, selection);
  const occurrences = resolver.sitesOn(source.lines.lineAt(span.start)).flatMap(occurrencesIn);
  const declared = [...program.globals, ...program.functions.flatMap((own) => own.parameters)];
  const candidates: { syntax: ExpressionSyntax; type?: Type; occurrence?: Occurrence }[] = [
    ...occurrences.map((own) => ({ syntax: own.syntax, type: typeOf(own), occurrence: own })),
    ...declared.map(({ nameSyntax, type }) => ({ syntax: nameSyntax, type })),
  ];
  const { syntax, type, occurrence } = smallest(candidates, span) ?? {};
  if (!syntax || !type)
    throw new SourceError("Put the cursor on a name, or select an expression.", selection);

  const written = resolver.writtenAt(syntax.span);
  const [before, suggested, after] = draft(written, syntax, concreteType(type));
  const text = before + suggested + after;
  const isAbove = occurrence && text !== written && isReadFirst(source, occurrence);
  const [write, anchor] = isAbove ? [onLineAbove, occurrence.site.span] : [atLineEnd, syntax.span];
  const linked = draft(resolver.textOf(syntax.span), syntax, concreteType(type)).join("");
  requireSound(
    source,
    write(source, source.lines.lineAt(anchor.start), linked, "assert"),
    selection,
  );
  const edit = write(...writtenLine(source, anchor), text, "assert");
  const start = edit.text.lastIndexOf(text) + before.length;
  return suggested ? { ...edit, suggestion: { start, end: start + suggested.length } } : edit;
}

function typeOf({ chain: [own], part }: Occurrence): Type | undefined {
  return own?.type ?? (part.kind === "declare" ? part.declared.type : undefined);
}

/** At the end of its line, an assertion would see what the statement has left. */
function isReadFirst(source: Source, { role, site }: Occurrence): boolean {
  const isOnce = site.statement.kind !== "loop" && !site.isElseIf;
  return role === "read" && isOnce && startsItsLine(source, site.span.start);
}

function draft(text: string, syntax: ExpressionSyntax, type: Type): [string, string, string] {
  if (type.kind !== "scalar" && type.kind !== "vector") {
    const message = `\`${text}\` is ${typeName(type)}. Select a number, a vector or a condition.`;
    throw new SourceError(message, syntax.span);
  }
  if (type.scalar === "bool") return [type.kind === "scalar" ? text : `all(${text})`, "", ""];
  const operand = syntax.kind === "binary" ? `(${text})` : text;
  const [operator, zero] = [type.scalar === "u32" ? ">" : ">=", isFloat(type.scalar) ? "0.0" : "0"];
  if (type.kind === "scalar") return [`${operand} `, `${operator} ${zero}`, ""];
  return [`all(${operand} `, `${operator} ${typeName(type)}(${zero})`, ")"];
}

/** Throws what would be said of the new annotation, such as that it has a side effect. */
function requireSound(source: Source, edit: Edit, selection: Span): void {
  const edited = readSource(source.file, applyEdits(source.text, [edit]).text);
  const { program } = analyze(edited.file, edited.text);
  const faults: Diagnostic[] = [];
  if (program) collectPrints(program, edited, [], faults);
  const end = edit.start + edit.text.length;
  const fault = faults.find(({ span }) => span.start >= edit.start && span.start < end);
  if (fault) throw new SourceError(fault.message, selection);
}
