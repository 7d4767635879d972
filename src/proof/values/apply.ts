import { type Partition, inCase, splitAt, unionOf } from "./cases";
import { merged } from "./joining";
import { Kinship } from "./kinship";
import { Line, magnitudeOf } from "./line";
import type { Operation } from "./operation";
import type { Ends } from "./quick";
import { NOTHING, type Patch, SLOP, Value, exactly } from "./value";
import { greatestOver, leastOver, safeError } from "./value";

/** Cases are dropped once the value that holds them all is nearly as good as the worst of them. */
const WORTH_KEEPING = 1.25;

const line = new Line();
const kinship = new Kinship();
const ends: Ends = { lo: 0.5, hi: 0.5, nan: false };

/** Operands past the operation's own must repeat the first. */
export function apply(operation: Operation, a: Value, b: Value, c: Value, patch: Patch): Value {
  if (a.isSingle && b.isSingle && c.isSingle) return evaluated(operation, a, b, c);
  const shortcut = operation.shortcut?.(a, b, c, patch);
  if (shortcut) return shortcut;
  const partition = partitionFor(operation, a, b, c, patch);
  const result = partition
    ? byCases(operation, a, b, c, partition)
    : bounded(operation, a, b, c, patch);
  if (result.isSingle) return result;
  result.operation = operation;
  result.a = a;
  result.b = b;
  result.c = c;
  return result;
}

function evaluated({ primitive }: Operation, a: Value, b: Value, c: Value): Value {
  return exactly(primitive.value(a.nan ? NaN : a.lo, b.nan ? NaN : b.lo, c.nan ? NaN : c.lo));
}

function bounded(operation: Operation, a: Value, b: Value, c: Value, patch: Patch): Value {
  const { primitive, quickRule, tangent, format } = operation;
  const areFinite = a.error + b.error + c.error < Infinity;
  const range = areFinite && quickRule?.(ends, a, b, c) ? ends : primitive.bound(a, b, c);
  let { lo, hi } = range;
  const isFinite = areFinite && !range.nan && lo < hi && hi - lo < Infinity;
  if (
    !tangent ||
    !format ||
    !isFinite ||
    !(a.isSloped || b.isSloped || c.isSloped) ||
    !tangent(line, a, b, c, range, patch)
  )
    return new Value(lo, hi, range.nan);

  const base = line.offset + line.a * a.base + line.b * b.base + line.c * c.base;
  const dx = line.a * a.dx + line.b * b.dx + line.c * c.dx;
  const dy = line.a * a.dy + line.b * b.dy + line.c * c.dy;
  kinship.find(a, line.a, b, line.b);
  const unrounded =
    Math.abs(line.a) * safeError(a, patch) +
    (line.b && Math.abs(line.b) * safeError(b, patch)) +
    (line.c && Math.abs(line.c) * safeError(c, patch)) -
    kinship.saving +
    line.residue +
    SLOP * (Math.abs(line.offset) + line.residue + magnitudeOf(range));
  // Rounding is monotone. A limit that rounds to zero must admit both zeros.
  const least = Math.fround(base + leastOver(dx, dy, patch) - unrounded);
  const greatest = Math.fround(base + greatestOver(dx, dy, patch) + unrounded);
  if (least > lo) lo = least === 0 ? -0 : least;
  if (greatest < hi) hi = greatest === 0 ? 0 : greatest;
  const result = new Value(lo, hi, false);
  const rounding = format.roundoff * Math.max(hi, -lo) + format.tiniest;
  result.offerPlane(base, dx, dy, unrounded + rounding, kinship.source, kinship.gain);
  return result;
}

function byCases(operation: Operation, p: Value, q: Value, r: Value, partition: Partition): Value {
  const values: Value[] = [];
  let worst = 0;
  for (const patch of partition.patches) {
    if (!patch) {
      values.push(NOTHING);
      continue;
    }
    const a = inCase(p, partition, values.length);
    const b = q === p ? a : inCase(q, partition, values.length);
    const c = r === p ? a : inCase(r, partition, values.length);
    const value =
      a.isSingle && b.isSingle && c.isSingle
        ? evaluated(operation, a, b, c)
        : (operation.shortcut?.(a, b, c, patch) ?? bounded(operation, a, b, c, patch));
    if (value.nan || value.lo <= value.hi) worst = Math.max(worst, value.error);
    values.push(value);
  }
  const all = merged(values, partition.patches);
  if (all.error > WORTH_KEEPING * worst) all.cases = { partition, values };
  return all;
}

/** Where the operands' splits are too many together, the latest are kept. So octaves only add. */
function partitionFor(
  { threshold }: Operation,
  a: Value,
  b: Value,
  c: Value,
  patch: Patch,
): Partition | undefined {
  const jump = threshold && !a.nan ? threshold(a) : undefined;
  if (threshold && jump !== undefined) {
    const isOpen = a.cases?.values.some((own) => threshold(own) !== undefined) ?? true;
    if (isOpen) return splitAt(a, jump, patch).partition;
  }
  return together(together(a.cases?.partition, b.cases?.partition), c.cases?.partition);
}

function together(p: Partition | undefined, q: Partition | undefined): Partition | undefined {
  if (!p || !q) return p ?? q;
  return unionOf(p, q) ?? (p.serial > q.serial ? p : q);
}
