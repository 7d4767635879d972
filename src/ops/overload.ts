import { cached } from "../text/cached";
import { at } from "../text/lists";
import { ALL_SCALARS, type Row } from "./builtins/row";
import { converts } from "./conversion";
import { type Scalar, type Type, VOID, isAbstract, isFloat, matrixType, vectorType } from "./types";

export interface Overload {
  readonly parameters: readonly Type[];
  readonly result: Type;
}

/** One word of a signature. Each size is a digit, or a letter that the arguments bind. */
interface Pattern {
  readonly sizes: readonly string[];
  readonly scalar: Scalar | undefined;
}

interface Signature {
  readonly parameters: readonly Pattern[];
  readonly result: Pattern | undefined;
}

const parsedSignatures = new Map<string, Signature>();

/** What is known of the calls that begin with some arguments. A path leads on by each type in turn. */
interface Memo {
  readonly next: WeakMap<Row | Type, Memo>;
  constant?: Overload;
  varying?: Overload;
}

const memos: Memo = { next: new WeakMap() };

/** The row's best overload. Numbers stay abstract only if every argument is a constant. */
export function resolveOverload(
  row: Row,
  args: readonly Type[],
  allConstant: boolean,
): Overload | undefined {
  const memo = args.reduce(memoAfter, memoAfter(memos, row));
  return allConstant
    ? (memo.constant ??= bestOverload(row, args, true))
    : (memo.varying ??= bestOverload(row, args, false));
}

function memoAfter({ next }: Memo, step: Row | Type): Memo {
  return cached(next, step, () => ({ next: new WeakMap() }));
}

function bestOverload(row: Row, args: readonly Type[], allConstant: boolean): Overload | undefined {
  for (const signature of row.signatures) {
    const { parameters: patterns, result } = parseSignature(signature);
    const sizes = bindSizes(patterns, args);
    if (!sizes) continue;
    const needsFloat = patterns.some((pattern) => pattern.sizes.length === 2);
    for (const scalar of row.scalars) {
      if ((isAbstract(scalar) && !allConstant) || (needsFloat && !isFloat(scalar))) continue;
      const parameters = patterns.map((pattern) => instantiate(pattern, sizes, scalar));
      if (!parameters.every((type, index) => converts(at(args, index), type))) continue;
      const spelled = result ? instantiate(result, sizes, scalar) : VOID;
      return { parameters, result: row.result?.(parameters) ?? spelled };
    }
  }
  return undefined;
}

function parseSignature(signature: string): Signature {
  return cached(parsedSignatures, signature, () => {
    const [parameters = "", result = ""] = signature.split(" -> ");
    return {
      parameters: parameters.split(", ").filter(Boolean).map(parsePattern),
      result: result === "void" ? undefined : parsePattern(result),
    };
  });
}

function parsePattern(word: string): Pattern {
  const [shape = "", over = shape] = word.split(/[<>]/);
  const scalar = ALL_SCALARS.find((candidate) => candidate === over);
  if (/^(vec|mat)/.test(shape)) return { sizes: shape.slice(3).split("x"), scalar };
  return { sizes: [shape === "T" ? "T" : "1"], scalar };
}

function bindSizes(
  patterns: readonly Pattern[],
  args: readonly Type[],
): Map<string, number> | undefined {
  if (patterns.length !== args.length) return undefined;
  const bound = new Map<string, number>();
  for (const [index, pattern] of patterns.entries()) {
    const arg = at(args, index);
    const sizes =
      arg.kind === "matrix" ? [arg.columns, arg.rows] : [arg.kind === "vector" ? arg.size : 1];
    if (sizes.length !== pattern.sizes.length) return undefined;
    for (const [axis, name] of pattern.sizes.entries()) {
      const size = at(sizes, axis);
      if (size === 1 && name !== "T" && name !== "1") return undefined;
      if (size !== (Number(name) || (bound.get(name) ?? size))) return undefined;
      bound.set(name, size);
    }
  }
  return bound;
}

function instantiate(pattern: Pattern, bound: Map<string, number>, chosen: Scalar): Type {
  const scalar = pattern.scalar ?? chosen;
  const [columns = 1, rows] = pattern.sizes.map((name) => bound.get(name) ?? Number(name));
  return rows ? matrixType(scalar, columns, rows) : vectorType(scalar, columns);
}
