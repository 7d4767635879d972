import { describe, expect, test } from "vitest";
import { between, single, whole } from "../../src/ops/scalar/interval";
import { DEFAULT_EFFORT, type Effort } from "../../src/proof/flow/effort";
import { Prover } from "../../src/proof/prover";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";

const MOMENT = momentOf(8, 2);
const PICTURE = { x: 0, y: 0, width: 8, height: 2 };
const WIDENING: Effort = { ...DEFAULT_EFFORT, passes: 0 };

function fixture(body: string, above = ""): string {
  return `${above}
    fn shade(x: f32) -> f32 { ${body} }
    @fragment fn main(@builtin(position) pos: vec4f) -> @location(0) f32 {
      return shade(floor(pos.x));
    }`;
}

/** The bound of a function body over `x` from 0 to 7, having checked it against the renderer. */
function check(body: string, options: { above?: string; limit?: number; effort?: Effort } = {}) {
  const shader = shaderOf(fixture(body, options.above), options.limit);
  const regions = [PICTURE, ...randomRegions(MOMENT, 30, 1)];
  expect(falseClaims(shader, MOMENT, regions, options.effort)).toEqual([]);
  const { bound, ...rest } = new Prover(shader, MOMENT, options.effort).bound(PICTURE);
  return { red: bound[0], ...rest };
}

describe("branches", () => {
  test("the second arm does not see what the first wrote", () => {
    expect(check("var v = 1.0; if x < 3.0 { v = 5.0; } else { v += 1.0; } return v;").red).toEqual(
      between(2, 5),
    );
  });

  test("nor what a function that it called wrote to a private variable", () => {
    const above = "var<private> seen = 1.0; fn mark() { seen = 5.0; }";
    const body = "if x < 3.0 { mark(); } else { seen += 1.0; } return seen;";
    expect(check(body, { above }).red).toEqual(between(2, 5));
  });

  test("nor what one wrote through a pointer", () => {
    const above = "fn mark(p: ptr<function, f32>) { *p = 5.0; }";
    const body = "var v = 1.0; if x < 3.0 { mark(&v); } return v;";
    expect(check(body, { above }).red).toEqual(between(1, 5));
  });

  test("an early return keeps its value while the other path runs on", () => {
    expect(check("if x < 3.0 { return 9.0; } return 4.0;").red).toEqual(between(4, 9));
  });

  test("two calls of one function keep their own results", () => {
    const above = "fn pick(v: f32) -> f32 { if v < 3.0 { return 1.0; } return 2.0; }";
    expect(check("return pick(x) + 10.0 * pick(x + 5.0);", { above }).red).toEqual(between(21, 22));
  });

  test("a switch joins only the clauses that can match", () => {
    const body = `switch i32(x) / 4 {
      case 0: { return 1.0; } case 1: { return 2.0; } case 2: { return 50.0; } default: { return 60.0; }
    }`;
    expect(check(body).red).toEqual(between(1, 2));
  });
});

describe("narrowing", () => {
  test("an integer that differs from a value loses it only at an end", () => {
    expect(check("let n = i32(x); if n != 0 { return f32(n); } return 3.0;").red).toEqual(
      between(1, 7),
    );
    expect(check("let n = i32(x); if n != 7 - n { return f32(n); } return 3.0;").red).toEqual(
      between(0, 7),
    );
  });

  test("a guarded root is not taken for NaN", () => {
    expect(check("let d = x - 3.0; if d > 0.0 { return sqrt(d); } return 1.0;").red).toEqual(
      between(Math.fround(Math.sqrt(2 ** -149)), 2),
    );
  });

  test("a variable is narrowed with the value that was read from it", () => {
    expect(check("var v = x; if v > 5.0 { v = 5.0; } return v;").red).toEqual(between(0, 5));
  });

  test("but not once it has been written again", () => {
    const body =
      "var v = x; let old = v; if x >= 0.0 { v += 9.0; } if old < 2.0 { return v; } return 9.0;";
    expect(check(body).red).toEqual(between(9, 16));
  });

  test("a comparison that is false may have met NaN, on either side", () => {
    expect(check("let r = sqrt(x - 3.0); if r < 1.0 { return 0.0; } return r;").red.nan).toBe(true);
    expect(check("if x < sqrt(x - 3.0) + 4.0 { return 6.0; } return x;").red.lo).toBe(0);
    expect(check("if sqrt(3.0 - x) < x { return 0.0; } return x;").red.hi).toBe(7);
  });

  test("a limit of one zero admits the other", () => {
    expect(check("let d = -x; if d >= 0.0 { return 1.0 / d; } return 1.0;").red.lo).toBe(-Infinity);
    expect(check("if x <= -0.0 { return 1.0 / x; } return 1.0;").red.hi).toBe(Infinity);
  });
});

describe("memory", () => {
  test("an uncertain index joins only the elements in reach, and only the wanted member", () => {
    const above = "const T = array(vec2f(90, 1), vec2f(91, 3), vec2f(92, 70));";
    expect(check("return T[u32(x) / 4u].y;", { above }).red).toEqual(between(1, 3));
  });

  test("a store through an uncertain index may leave the old value", () => {
    expect(check("var t = array(1.0, 2.0); t[u32(x) / 4u] = 5.0; return t[0];").red).toEqual(
      between(1, 5),
    );
  });

  test("a store through a certain one replaces it", () => {
    expect(check("var t = array(1.0, 2.0); t[u32(x) / 8u] = 5.0; return t[0];").red).toEqual(
      single(5),
    );
  });

  test("an uncertain pointer reaches its own variable's scalars of its own type", () => {
    const above = "struct S { v: f32, n: i32 } fn put(p: ptr<function, f32>) { *p = 5.0; }";
    const body = `var other = 0.0; put(&other); other = 100.0;
      var t = array(S(1.0, 10), S(2.0, 20)); put(&t[u32(x) / 4u].v);
      return other + t[1].v + f32(t[0].n);`;
    expect(check(body, { above }).red).toEqual(between(112, 115));
  });
});

describe("loops", () => {
  const countUp = "var n = 0.0; while n < x { n += 1.0; } return n;";

  test("an undecided loop is followed until every pixel has left", () => {
    expect(check(countUp)).toMatchObject({ red: between(0, 7), mayCapLoop: false });
  });

  test("`continuing` sees a value from the body on both paths", () => {
    const body = `var sum = 0.0; var i = 0;
      loop {
        let d = x + 1.0;
        if d < 3.0 { continue; }
        sum += 100.0;
        continuing { sum += d; i++; break if i == 2; }
      }
      return sum;`;
    expect(check(body).red).toEqual(between(2, 216));
  });

  test("the end of the unrolling is not the end of the loop", () => {
    const body = "var n = 0.0; for (var i = 0; i < 9; i++) { n += 1.0; } return n;";
    const { red } = check(body, { effort: { ...DEFAULT_EFFORT, passes: 3 } });
    expect(red.hi).toBeGreaterThanOrEqual(9);
  });

  test("widening goes on until a change has reached every variable", () => {
    const body = `var a = 0.0; var b = 0.0; var c = 0.0; var kept = 3.0;
      for (var i = 0; i < 5; i++) { c = b; b = a; a = 9.0; kept = min(kept, 4.0); }
      return min(c, 20.0) + kept;`;
    expect(check(body, { effort: WIDENING }).red).toEqual(between(3, 23));
  });

  test("a guard is a way out of an endless loop", () => {
    expect(check("var v = x; while v > 3.0 { v += 0.0; } return v;")).toMatchObject({
      red: between(0, 7),
      coverage: "full",
      mayCapLoop: true,
    });
  });

  test("a guard stops a loop at the renderer's own pass", () => {
    expect(check(countUp, { limit: 4 })).toMatchObject({ red: between(0, 4), mayCapLoop: true });
    expect(check(countUp, { limit: 7 }).mayCapLoop).toBe(false);
  });

  test("a loop that was stopped stays stopped", () => {
    const above = "fn count(to: f32) -> f32 { var n = 0.0; while n < to { n += 1.0; } return n; }";
    expect(check("_ = count(9.0); return count(2.0);", { above, limit: 4 }).red).toEqual(single(0));
    expect(check("_ = count(x); return count(2.0);", { above, limit: 4 }).red.lo).toBe(0);
  });

  test.each([9, 1])("all loops share one budget, with %i passes unrolled", (passes) => {
    const effort = { ...DEFAULT_EFFORT, passes };
    const body = `var n = 0.0;
      for (var i = 0; i < 4; i++) { for (var j = 0; j < 4; j++) { for (var k = 0; k < 4; k++) { n += 1.0; } } }
      var after = 0.0;
      loop { after = 1.0; break; }
      return after;`;
    expect(check(body, { limit: 4, effort })).toMatchObject({ red: { lo: 0 }, mayCapLoop: true });
  });

  test("a widened loop does not blur a plain one after it", () => {
    const body =
      "while x > 3.0 {} var n = 0.0; for (var i = 0; i < 3; i++) { n += 1.0; } return n;";
    expect(check(body).red).toEqual(single(3));
  });

  test("a run of deeply nested endless loops comes to an end", () => {
    const nest = (depth: number): string =>
      depth === 0 ? "n += x;" : `for (var v = 0.0; v != x; v += 0.3) { ${nest(depth - 1)} }`;
    const shader = shaderOf(fixture(`var n = 0.0; ${nest(24)} return n;`));
    const { bound, mayCapLoop } = new Prover(shader, MOMENT).bound(PICTURE);
    expect(bound[0].hi).toBe(Infinity);
    expect(mayCapLoop).toBe(true);
  });

  test("a run that is out of work claims nothing", () => {
    expect(check(countUp, { effort: { ...DEFAULT_EFFORT, work: 5 } })).toEqual({
      red: whole("f32"),
      coverage: "partial",
      mayCapLoop: true,
    });
  });
});
