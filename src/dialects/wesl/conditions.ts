import { parseExpression } from "../../language/parse";
import type { ExpressionSyntax } from "../../language/syntax";
import { SourceError } from "../../text/diagnostic";
import { type Edit, blanked } from "../../text/edits";
import { topOf } from "../../text/span";
import type { Source } from "../source";
import type { Fault } from "../templates";
import { IMPORT, NAME, WORD, declares } from "../words";
import {
  beforeAttributes,
  closeOf,
  endOfItem,
  pastAttributes,
  withTrailingComment,
} from "./extents";

export const CONDITIONAL = /@\s*(if|elif|else)\b\s*/g;

const PARAMETER = new RegExp(String.raw`${NAME}(?=\s*:(?!:))`, "gu");
const IMPORTED = new RegExp(String.raw`${NAME}(?=\s*[,;}])`, "gu");

const NOT_A_CONDITION = "A condition is made of names, `true`, `false`, `!`, `&&` and `||`.";

/**
 * The edits that settle each `@if`, `@elif` and `@else`. They are made before `wesl` sees the text,
 * since it cannot parse a block of declarations.
 */
export function conditionEdits(
  { text, code }: Source,
  holds: (name: string) => boolean,
  faults: Fault[],
): Edit[] {
  const edits: Edit[] = [];
  const blocks: number[] = [];
  /** Whether a branch has been taken, by where the next of its chain would start. */
  const chains = new Map<number, boolean>();
  let droppedTo = 0;
  for (const { 0: opening, 1: keyword = "", index } of code.matchAll(CONDITIONAL)) {
    if (index < droppedTo) continue;
    const open = index + opening.length;
    const attribute = { start: index, end: keyword === "else" ? open : closeOf(code, open) };
    const [start, item] = [beforeAttributes(code, index), pastAttributes(code, attribute.end)];
    const end = endOfItem(code, item);
    const wasTaken = keyword === "if" ? false : chains.get(start);
    let isTaken = keyword === "else";
    if (wasTaken === undefined) {
      faults.push({
        ...attribute,
        message: `\`@${keyword}\` must follow an \`@if\` or \`@elif\`.`,
      });
    }
    try {
      isTaken ||= evaluate(parseCondition(code.slice(open, attribute.end)), holds);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      faults.push({ ...attribute, message: NOT_A_CONDITION });
    }
    const next = end + code.slice(end).search(/[^\s;]|$/);
    if (keyword !== "else") chains.set(next, wasTaken === true || isTaken);
    if (isTaken && !wasTaken) {
      edits.push({ ...attribute, text: "" });
      if (code[item] === "{") blocks.push(item);
    } else {
      // An annotation at the end of a line goes with it, unless other code starts the line.
      const sharesLine = /[^\s}][^\n]*$/.test(code.slice(code.lastIndexOf("\n", end) + 1, start));
      droppedTo = sharesLine ? end : withTrailingComment(text, end);
      edits.push({ start, end: droppedTo, text: "" });
    }
  }
  let kept = blocks.length > 0 ? blanked(code, edits) : code;
  const enclosing = blocks.length > 0 ? enclosingBraces(kept) : new Map<number, number>();
  const dissolved = new Set<number>();
  for (const open of blocks) {
    let outer = enclosing.get(open);
    while (outer !== undefined && dissolved.has(outer)) outer = enclosing.get(outer);
    if (outer !== undefined && !sharesItsNames(kept, open)) continue;
    dissolved.add(open);
    const braces = [open, closeOf(kept, open) - 1].map((start) => ({
      start,
      end: start + 1,
      text: "",
    }));
    edits.push(...braces);
    kept = blanked(kept, braces);
  }
  return edits;
}

/** Whether an offset is in or just after something that has a condition. */
export function hasCondition({ text, code }: Source, offset: number): boolean {
  return [...code.slice(0, offset).matchAll(CONDITIONAL)].some(
    ({ index }) => offset < withTrailingComment(text, endOfItem(code, pastAttributes(code, index))),
  );
}

/** Whether a comment goes with code that a condition leaves out. */
export function isLeftOut(
  source: Source,
  offset: number,
  holds: (name: string) => boolean,
): boolean {
  return conditionEdits(source, holds, []).some(
    ({ start, end }) => start <= offset && offset < end && pastAttributes(source.code, start) < end,
  );
}

function parseCondition(text: string): ExpressionSyntax {
  return parseExpression(text.startsWith("(") ? text.replace(/,\s*\)$/, ")") : "", NOWHERE);
}

const NOWHERE = topOf("");

/** Both sides are always read, so that every name gets its checkbox. */
function evaluate(syntax: ExpressionSyntax, holds: (name: string) => boolean): boolean {
  const { kind, text } = syntax;
  const values = syntax.operands.map((operand) => evaluate(operand, holds));
  if (text === "true" || text === "false") return text === "true";
  if (kind === "name") return holds(text);
  if (text === "!") return !values[0];
  if (text === "&&") return values.every(Boolean);
  if (text === "||") return values.some(Boolean);
  throw new SourceError(NOT_A_CONDITION, NOWHERE);
}

/**
 * A block of declarations only groups them. In a function, WESL's linkers differ: Bevy's lets a
 * block's names be used after it. So its braces go only where a later use has no other meaning.
 */
function sharesItsNames(code: string, open: number): boolean {
  const close = closeOf(code, open);
  const inside = withoutBlocks(code.slice(open + 1, close - 1));
  return [...new Set(inside.match(WORD))].some(
    (name) =>
      declares(inside, name) && isUsedAfter(code, close, name) && !isKnownAt(code, open, name),
  );
}

/** Whether the rest of the block has this name, and does not declare it first. */
function isUsedAfter(code: string, from: number, name: string): boolean {
  const next = new RegExp(String.raw`(?<![\p{XID_Continue}.])${name}\b`, "gu");
  next.lastIndex = from;
  if (!next.test(code)) return false;
  const between = code.slice(from, next.lastIndex);
  return closeOf(`{${between} `, 0) > between.length + 1 && !declares(between, name);
}

function isKnownAt(code: string, offset: number, name: string): boolean {
  const before = withoutBlocks(code.slice(0, offset));
  const header =
    before
      .slice(0, before.indexOf("{"))
      .split(/\bfn\b/)
      .at(-1) ?? "";
  const given = [header.match(PARAMETER), code.match(IMPORT)?.join().match(IMPORTED)].flat();
  return given.includes(name) || declares(`${before} ${withoutBlocks(code)}`, name);
}

/** For each `{` in a block, the one that opens that block. */
function enclosingBraces(code: string): Map<number, number> {
  const enclosing = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    const outer = open.at(-1);
    if (brace === "{" && outer !== undefined) enclosing.set(index, outer);
    if (brace === "{") open.push(index);
    else open.pop();
  }
  return enclosing;
}

/** With a `;` in place of each block that is closed. */
function withoutBlocks(code: string): string {
  const kept: string[] = [];
  const open: number[] = [];
  for (const part of code.split(/([{}])/)) {
    const start = part === "}" ? open.pop() : undefined;
    if (start !== undefined) kept.length = start;
    else if (part === "{") open.push(kept.length);
    kept.push(start === undefined ? part : ";");
  }
  return kept.join("");
}
