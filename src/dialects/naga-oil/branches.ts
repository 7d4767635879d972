import { SourceError } from "../../text/diagnostic";
import type { Span } from "../../text/span";
import type { Directive } from "./directives";
import type { ShaderDefs } from "./shader-defs";

const COMPARISONS = new Map<string, (difference: number) => boolean>([
  ["==", (difference) => difference === 0],
  ["!=", (difference) => difference !== 0],
  ["<", (difference) => difference < 0],
  ["<=", (difference) => difference <= 0],
  [">", (difference) => difference > 0],
  [">=", (difference) => difference >= 0],
]);

interface Branching {
  readonly opener: Directive;
  /** `done` once a branch has been taken, and for all that is inside one that was not. */
  state: "taking" | "seeking" | "done";
}

/** The stretches between directives that conditions leave out. Throws a SourceError. */
export function skippedSpans(directives: readonly Directive[], defs: ShaderDefs): Span[] {
  const { open, skipped } = follow(directives, defs);
  const unclosed = open.at(-1)?.opener;
  if (unclosed)
    throw new SourceError(`This \`#${unclosed.keyword}\` has no \`#endif\`.`, unclosed.span);
  return skipped;
}

/** Whether an `#if` is still open after these. It asks about no def. */
export function isInBranch(directives: readonly Directive[]): boolean {
  const count = (start: string): number =>
    directives.filter(({ keyword }) => keyword.startsWith(start)).length;
  return count("if") > count("endif");
}

/** Whether the text after these is left out. Throws a SourceError. */
export function endsSkipped(directives: readonly Directive[], defs: ShaderDefs): boolean {
  return follow(directives, defs).open.some(({ state }) => state !== "taking");
}

function follow(
  directives: readonly Directive[],
  defs: ShaderDefs,
): { open: Branching[]; skipped: Span[] } {
  const open: Branching[] = [];
  const skipped: Span[] = [];
  const isLive = (): boolean => (open.at(-1)?.state ?? "taking") === "taking";
  let from = 0;
  for (const directive of directives) {
    const { keyword, argument, span } = directive;
    if (keyword === "elif")
      throw new SourceError("naga_oil has no `#elif`. Write `#else ifdef` or `#else if`.", span);
    if (!/^(if|else|endif)/.test(keyword)) continue;
    if (!isLive()) skipped.push({ ...span, start: from, end: span.start });
    from = span.end;

    const top = open.at(-1);
    const stateBy = (test: string): Branching["state"] =>
      holds(test, span, defs) ? "taking" : "seeking";
    if (keyword.startsWith("if"))
      open.push({ opener: directive, state: isLive() ? stateBy(keyword + argument) : "done" });
    else if (!top) throw new SourceError(`This \`#${keyword}\` has no \`#if\` before it.`, span);
    else if (keyword === "endif") open.pop();
    else if (top.state !== "seeking") top.state = "done";
    else top.state = /^\s*if/.test(argument) ? stateBy(argument.trim()) : "taking";
  }
  return { open, skipped };
}

function holds(test: string, span: Span, defs: ShaderDefs): boolean {
  // As in naga_oil, whatever follows the name is passed over.
  const [, negation, flag] = /^if(n?)def\s+(\p{XID_Continue}+)/u.exec(test) ?? [];
  if (flag) return defs.has(flag) === !negation;

  const [, name, operator = "", wanted = ""] =
    /^if\s+(\p{XID_Continue}+)\s*([=!<>]+)\s*(-?\w+)$/u.exec(test) ?? [];
  const compare = COMPARISONS.get(operator);
  if (!name || !compare) {
    const forms = "`#ifdef NAME`, `#ifndef NAME`, or one comparison such as `#if NAME >= 3`";
    throw new SourceError(`naga_oil cannot read this condition. Write ${forms}.`, span);
  }
  const isFlag = (value: string): boolean => value === "true" || value === "false";
  const value = isFlag(wanted) ? defs.flagOrValue(name) : defs.value(name, span);
  const numberOf = (text: string): number =>
    isFlag(text) ? Number(text === "true") : Number(text.replace(/[ui]$/, ""));
  const difference = numberOf(value) - numberOf(wanted);
  if (isFlag(value) === isFlag(wanted) && !Number.isNaN(difference)) return compare(difference);
  throw new SourceError(`\`${name}\` is ${value}, which cannot be compared with ${wanted}.`, span);
}
