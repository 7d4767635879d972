import { toPrintable } from "../digits/font";
import type { Block, Expression, FunctionDeclaration, Statement } from "../language/program";
import { childrenOf, expressionsIn, rootsOf } from "../language/walk";
import { type Type, concreteScalar, partsOf, scalarCount } from "../ops/types";
import type { Print } from "../prints/print";
import type { Diagnostic } from "../text/diagnostic";
import { at, times } from "../text/lists";
import { type Doubt, EXACT, UNKNOWN } from "./trust";

/** One line of the label, which holds one number. A quad can then fetch all that it draws. */
export interface Row {
  readonly name: string;
  /** Absent where the row is of no print. */
  readonly print?: number;
  /** `hit` counts from 0. */
  readonly shows: "count" | "last" | "discarded" | "cut" | { readonly hit: number };
  /** Its place in the print's flat value. */
  readonly scalar: number;
  readonly kind: "f32" | "i32" | "u32" | "bool";
  readonly doubt: Doubt;
}

const MOST_HITS = 8;
/** Hits give way to keep within the first of these, and rows are cut at the second. */
const [COMFORTABLE_ROWS, MOST_ROWS] = [16, 32];
const MOST_SCALARS = 16;
const LONGEST_NAME = 16;

export function layOutRows(
  entry: FunctionDeclaration,
  prints: readonly Print[],
  doubts: readonly Doubt[],
  diagnostics: Diagnostic[],
): Row[] {
  const repeated = repeatedCode(entry);
  const rowsWith = (hits: number): Row[] =>
    prints.flatMap((print, number) => {
      const common = { print: number, scalar: 0, kind: "u32", doubt: at(doubts, number) } as const;
      const name = nameOf(print, prints);
      if (common.doubt === UNKNOWN) return { ...common, name, shows: "last" as const };
      const leaves = leavesOf(print.type, "", MOST_SCALARS);
      const rowsOf = (shows: Row["shows"], suffix: string): Row[] =>
        leaves.map(({ path, kind }, scalar) => {
          return { ...common, name: name + path + suffix, shows, scalar, kind };
        });
      if (!mayRepeat(print, repeated)) return rowsOf("last", "");
      return [
        { ...common, name: `${name} hits`, shows: "count" as const },
        ...times(hits, (hit) => rowsOf({ hit }, ` #${hit + 1}`)).flat(),
        ...rowsOf("last", " last"),
      ];
    });
  let hits = MOST_HITS;
  while (hits > 1 && rowsWith(hits).length > COMFORTABLE_ROWS) hits--;
  const all = rowsWith(hits);
  const cut = prints.filter(
    ({ type }, number) =>
      scalarCount(type) > MOST_SCALARS ||
      all.slice(MOST_ROWS).some(({ print }) => print === number),
  );
  for (const { expression, span } of cut) {
    const message = `The label has no room for all of \`${expression}\`. Print a part of it, or fewer values.`;
    diagnostics.push({ severity: "warning", message, span });
  }
  const note: Row = {
    name: "(no room for more)",
    shows: "cut",
    scalar: 0,
    kind: "u32",
    doubt: EXACT,
  };
  return cut.length > 0 ? [...all.slice(0, MOST_ROWS), note] : all;
}

/** Prints that would look alike get their line numbers. */
function nameOf(print: Print, prints: readonly Print[]): string {
  const brief = ({ expression }: Print): string => {
    const text = toPrintable(expression);
    return text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 2)}..` : text;
  };
  const hasTwin = prints.some((other) => other !== print && brief(other) === brief(print));
  const isOperation =
    print.type.kind !== "scalar" && /^[^([]*[^\w.([]|\) ?[^\w.[]/.test(print.expression);
  return (hasTwin ? `${print.line}:` : "") + (isOperation ? `(${brief(print)})` : brief(print));
}

function leavesOf(type: Type, path: string, most: number): { path: string; kind: Row["kind"] }[] {
  if (type.kind === "scalar") {
    const scalar = concreteScalar(type.scalar);
    return [{ path, kind: scalar === "f16" ? "f32" : scalar }];
  }
  const step = (index: number): string => {
    if (type.kind === "struct") return `.${toPrintable(at(type.members, index).name)}`;
    return type.kind === "vector" ? `.${at("xyzw", index)}` : `[${index}]`;
  };
  return partsOf(type)
    .slice(0, most)
    .flatMap((part, index) => leavesOf(part, path + step(index), most))
    .slice(0, most);
}

function mayRepeat({ placement }: Print, repeated: ReadonlySet<Block | Expression>): boolean {
  if (placement.kind === "start") return false;
  if (placement.kind === "around")
    return placement.carriers.length > 1 || repeated.has(at(placement.carriers, 0));
  return repeated.has(placement.kind === "with" ? placement.carrier : placement.block);
}

/** What is in a loop, or in a function that may be called more than once. */
function repeatedCode(entry: FunctionDeclaration): Set<Block | Expression> {
  const repeated = new Set<Block | Expression>();
  const calls = new Map<FunctionDeclaration, number>();
  const visit = (statement: Statement, isRepeated: boolean): void => {
    const isInner = isRepeated || statement.kind === "loop";
    if (isInner && statement.kind === "block") repeated.add(statement);
    for (const expression of rootsOf(statement).flatMap((root) => expressionsIn(root))) {
      if (isInner) repeated.add(expression);
      if (expression.kind !== "call") continue;
      const before = calls.get(expression.callee) ?? 0;
      calls.set(expression.callee, before + (isInner ? 2 : 1));
      if (before < 2) visit(expression.callee.body, isInner || before > 0);
    }
    for (const child of childrenOf(statement)) visit(child, isInner);
  };
  visit(entry.body, false);
  return repeated;
}
