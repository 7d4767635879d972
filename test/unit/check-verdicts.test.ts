import { describe, expect, test } from "vitest";
import { Check } from "../../src/check/check";
import { hintText, rangeText } from "../../src/check/survey-words";
import { witnessText } from "../../src/check/words";
import { surveysOf, verdictsOf } from "../support/check";
import { momentOf, shaderOf } from "../support/proof";

const MOMENT = momentOf(64);
const UNIFORMS =
  "struct U { k: f32, t: f32, n: i32, at: vec2f }\n@group(0) @binding(0) var<uniform> u: U;";

function fragment(...lines: string[]): string {
  const isOutside = (line: string) => /^(\/\/ @(range|set)|fn |override |@group)/.test(line);
  return [
    ...lines.filter(isOutside),
    UNIFORMS,
    "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {",
    ...lines.filter((line) => !isOutside(line)),
    "return vec4f(1.0);\n}",
  ].join("\n");
}

/** Each assertion's verdict, and each hazard's that is not proved. */
function said(text: string, { moment = MOMENT, loopLimit = 64 } = {}): string[] {
  return verdictsOf(shaderOf(text, loopLimit), moment).flatMap((own) => {
    if (own.verdict === "refuted") return `${own.kind} at ${witnessText(own.witness, moment)}`;
    if (own.verdict === "unknown") return `${own.kind} unknown: ${own.reason}`;
    return own.kind === "assert" ? `proved ${own.reason ?? ""}`.trim() : [];
  });
}

const like = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

test("an assertion on a path that no pixel takes hides no later hazard", () => {
  const text = fragment(
    "let a = pos.x + pos.y;",
    "let b = (pos.x + 0.5) + pos.y;",
    "if a > 9.0 { if b < 4.0 {",
    "// @assert a - b > 1.0 && pos.y > 1.0",
    "} }",
    "_ = 1.0 / (pos.x * 64.0 + pos.y - 2413.5);",
  );
  expect(said(text)).toEqual(like(/^assert unknown: Nothing/, /^divide-by-zero at pixel 37, 13/));
});

describe("ranges", () => {
  test.each(["u.kk", "table[1]"])("a range of %s is not read, so nothing is proved", (name) => {
    const text = fragment(
      `// @range ${name} = 0..2000`,
      "@group(0) @binding(1) var<storage> table: array<f32, 4>;",
      "// @assert u.k + table[1] < 1000.0",
    );
    expect(said(text)).toEqual(like(/^assert unknown: A `@range` could not be read/));
  });

  test("one bad value among all the floats of a range is found", () => {
    const text = fragment(
      "// @range u.k = -5..5",
      "// @range u.t = 0..60",
      "_ = u.t / (u.k - 0.3371234);",
    );
    expect(said(text)).toEqual(like(/^divide-by-zero at .* u\.k = 0\.3371234,/));
  });

  test("so is one that needs both a pixel and an input", () => {
    const text = fragment(
      "// @range u.k = 0..1",
      "// @assert pos.x * 0.013 != u.k || pos.y != 41.5",
    );
    expect(said(text)).toEqual(like(/^assert at pixel \d+, 41 with u\.k = /));
  });

  test("a single pixel is not a single run", () => {
    const text = fragment("// @range u.k = 0..1", "// @assert abs(u.k - 0.61803) > 1e-6");
    expect(said(text, { moment: momentOf(1) })).toEqual(
      like(/^assert at pixel 0, 0 with u\.k = 0\.6180/),
    );
  });

  test("a range is closed, and ends where it says", () => {
    const asserting = (condition: string) =>
      said(fragment("// @range u.k = 0..1", `// @assert ${condition}`));
    expect(asserting("u.k < 1.0")).toEqual(like(/u\.k = 1$/));
    expect(asserting("u.k <= 1.0, bitcast<i32>(u.k) >= 0")).toEqual(["proved", "proved"]);
  });

  test("both zeros lie in a range that crosses zero", () => {
    const text = fragment("// @range u.k = -1..1", "// @assert bitcast<u32>(u.k) != 0x80000000u");
    expect(said(text)).toEqual(like(/u\.k = -0$/));
  });

  test("integers and the components of a vector have ranges too", () => {
    const ranges = ["// @range u.n = -1000..1000", "// @range u.at = vec2f(0, 2)..vec2f(1, 3)"];
    expect(said(fragment(...ranges, "// @assert u.at.x < u.at.y, u.n != 777"))).toEqual(
      like(/^proved$/, /u\.n = 777,/),
    );
  });

  test("a range is divided where one interval is too wide", () => {
    const text = fragment(
      "// @range u.k = 0..1",
      "// @range u.t = 0..9",
      "// @assert u.k * (1.0 - u.k) < 0.26 + u.t",
    );
    expect(said(text)).toEqual(["proved"]);
  });

  test("an input with no range keeps its value", () => {
    expect(said(fragment("// @set u.k = 2", "// @assert u.k == 2.0"))).toEqual(["proved"]);
  });

  test("an override that gives another is prepared at each value", () => {
    const derived = ["override twice = level * 2;", "// @assert twice != 6, twice < 99"];
    expect(
      said(fragment("override level: i32 = 1;", "// @range level = 0..4", ...derived)),
    ).toEqual(like(/with level = 3$/, /^proved$/));
  });

  test("if it has too many, only what follows from it is unknown", () => {
    const text = fragment(
      "override level = 1.0;",
      "override twice = level * 2.0;",
      "// @range level = 0..4",
      "// @assert twice != 2.71, level != 2.71, pos.x < 64.0, pos.y < 63.0",
    );
    const sampled = /unknown: Only some values of `level`/;
    expect(said(text).filter((line) => !line.startsWith("overflow"))).toEqual(
      like(sampled, sampled, /^proved$/, /^assert at pixel \d+, 63/),
    );
  });

  test("an override that only code reads is divided, and its witness is an override", () => {
    const text = fragment(
      "override level = 1.0;",
      "// @range level = 0..4",
      "// @assert level != 2.71, level * (4.0 - level) < 4.1",
    );
    expect(said(text)).toEqual(like(/with level = 2\.71$/, /^proved$/));
    const shader = shaderOf(text);
    expect(verdictsOf(shader, MOMENT)[0]).toMatchObject({
      witness: { choices: [{ input: shader.scene.inputs.find(({ name }) => name === "level") }] },
    });
  });

  test.each([
    ["a branch", "var x = 0.0; if odd { x = 1.0; }"],
    ["a return", "var x = 1.0; if !odd { return pos; }"],
    ["a discard", "var x = 1.0; if !odd { discard; }"],
    ["a break", "var x = 0.0; for (var i = 0; i < 2; i++) { x = f32(i); if !odd { break; } }"],
    [
      "a later pass",
      "var x = 0.0; var y = 0.0; for (var i = 0; i < 2; i++) { x = y; y = f32(odd); }",
    ],
    ["an index", "var t = array(0.0, 0.0); t[u32(odd)] = 1.0; let x = t[1];"],
    ["a pointer", "var x = 0.0; put(&x, odd);"],
    ["a select", "_ = select(0.0, sqrt(-pos.x), odd);"],
  ])("a claim depends on a sampled range through %s", (name, code) => {
    const text = fragment(
      "override level = 1.0;",
      "override odd = level == 2.71;",
      "// @range level = 0..4",
      "fn put(p: ptr<function, f32>, is: bool) { if is { *p = 1.0; } }",
      code,
      name === "a select" ? "" : "// @assert x == 0.0",
    );
    expect(said(text)).toContainEqual(expect.stringMatching(/^(assert|domain) unknown: Only some/));
  });

  test("a range in a storage buffer is searched", () => {
    const text = fragment(
      "@group(0) @binding(1) var<storage> s: f32;",
      "// @range s = 0..1",
      "// @assert s != 0.377, s < 2.0",
    );
    expect(said(text)).toEqual(like(/with s = 0\.377$/, /^proved$/));
  });

  test("a range in a storage buffer holds through a change of signedness", () => {
    const text = fragment(
      "@group(0) @binding(1) var<storage> s: u32;",
      "// @range s = 0..5000",
      "// @assert i32(s) <= 5000, i32(s) < 5000",
    );
    expect(said(text)).toEqual(like(/^proved$/, /with s = 5000$/));
  });
});

describe("what is not a proof", () => {
  test("no verdict is proved before its search has ended", () => {
    const text = fragment("// @assert fract(pos.x * 0.37) + fract(-pos.x * 0.37) < 1.5");
    const check = new Check([shaderOf(text)], momentOf(2048));
    const steps = check.steps(Infinity);
    for (let step = 0; step < 3; step++) steps.next();
    expect(check.verdicts).toMatchObject([{ verdict: "unknown", isPending: true }]);
    expect(verdictsOf(shaderOf(text), MOMENT, 0)).toMatchObject([
      { verdict: "unknown", reason: "The time ran out.", covered: 0, isPending: false },
    ]);
    expect(said(text)).toEqual(["proved"]);
  });

  test("a stopped loop neither proves nor refutes what follows it, even if it is allowed", () => {
    const text = fragment(
      "// @assert pos.x > 0.0",
      "var i = 0;",
      "while i < 100 && pos.x > 32.0 { i++; } // @allow loop-limit",
      "// @assert i < 90, i == 0 || i == 100",
    );
    expect(said(text)).toEqual(
      like(/^proved$/, /unknown: A loop before it was stopped/, /unknown: A loop/),
    );
    expect(verdictsOf(shaderOf(text, 64), MOMENT).at(-1)).toMatchObject({ covered: 0.5 });
    expect(said(text, { loopLimit: 200 })).toEqual(like(/^proved$/, /^assert at/, /^proved$/));
  });

  test("nor does one that only the assertion runs", () => {
    const count = "fn count() -> i32 { var i = 0; while i < 100 { i++; } return i; }";
    expect(said(fragment(count, "// @assert count() < 90, count() == 100"))).toEqual(
      like(/unknown: A loop/, /unknown: A loop/),
    );
  });

  test("an assertion must be reached, unless it asserts that it is not", () => {
    const inside = (condition: string, asserted: string) =>
      said(fragment(`if ${condition} {`, `// @assert ${asserted}`, "}"));
    expect(inside("pos.x < 0.0", "pos.y > 0.0")).toEqual(["assert unknown: Nothing reaches it."]);
    expect(inside("fract(pos.x * 0.37) + fract(-pos.x * 0.37) > 1.5", "pos.y > 0.0")).toEqual(
      like(/Nothing reaches it/),
    );
    expect(inside("pos.x < 0.0", "false")).toEqual(["proved Nothing reaches it."]);
    expect(inside("all(pos.xy == vec2f(37.5, 21.5))", "pos.y > 0.0")).toEqual(["proved"]);
  });

  test("an assertion that is never run, or has an error, is unknown", () => {
    const text = fragment("fn unused(x: f32) { // @assert x > 0.0\n}", "// @assert nothing > 0.0");
    expect(said(text)).toEqual(like(/in no code that `main` runs/, /could not be read/));
  });

  test("a flood of allowed hazards does not hide another", () => {
    const text = fragment(
      "var sum = 0.0;",
      "for (var i = 0; i < 300; i++) { sum += sqrt(-pos.x); } // @allow domain",
      "// @assert pos.x != 3.5",
    );
    expect(said(text, { moment: momentOf(4, 1), loopLimit: 999 })).toEqual(
      like(/unknown: One run has 256 hazards/),
    );
  });

  test("a derivative with a missing neighbour is refuted, in an assertion too", () => {
    const text = fragment(
      "_ = dpdx(pos.x);",
      "if pos.x > 33.0 {",
      "// @assert dpdxFine(pos.x) < 2.0",
      "}",
    );
    expect(said(text)).toEqual(expect.arrayContaining(like(/^domain at pixel 33, /)));
    expect(said(text).filter((line) => line.startsWith("domain"))).toHaveLength(1);
  });
});

describe("other stages", () => {
  const mesh = (inVertex: string, inFragment = "") => `${UNIFORMS}
    // @range u.k = 0.5..1
    struct Out { @builtin(position) pos: vec4f, @location(0) shade: f32 }
    @vertex fn corner(@builtin(vertex_index) i: u32) -> Out {
      var points = array(vec2f(-1.0, -1.0), vec2f(1.0, -1.0), vec2f(0.0, 1.0));
      var p = points[i];
      ${inVertex}
      return Out(vec4f(p, 0.0, 1.0), p.x);
    }
    @fragment fn main(in: Out) -> @location(0) vec4f {
      ${inFragment}
      return vec4f(in.shade);
    }`;

  test("vertices are enumerated", () => {
    expect(said(mesh("// @assert p.y < 1.0, p.x >= -1.0"))).toEqual([
      "assert at vertex 2",
      "proved",
    ]);
  });

  test("a range in a vertex stage is divided", () => {
    expect(said(mesh("p *= u.k; // @assert p.x <= 1.0, p.x < 1.0, p.x != 0.777"))).toEqual(
      like(/^proved$/, /vertex 1 with u\.k = 1$/, /vertex 1 with u\.k = 0\.777$/),
    );
  });

  test("a fragment is not proved on triangles that a range moves", () => {
    const text = mesh("p *= u.k;", "// @assert in.shade != 0.7771, in.pos.x > 0.0, in.shade < 0.9");
    expect(said(text)).toEqual(
      like(/unknown: Only some values/, /^proved$/, /at pixel .* u\.k = 1$/),
    );
  });

  test("but is if the vertex stage reads only other members", () => {
    expect(said(mesh("p *= min(abs(u.t) + 0.5, 1.0);", "// @assert in.shade * u.k < 1.1"))).toEqual(
      ["proved"],
    );
  });

  test("or if the range reaches neither the corners nor what the claim reads", () => {
    const text = mesh(
      "",
      "// @assert fract(in.pos.x * 0.37) + fract(-in.pos.x * 0.37) < 1.5, in.shade != 0.7771",
    );
    expect(said(text.replace("1.0), p.x)", "1.0), p.x * u.k)"))).toEqual(
      like(/^proved$/, /unknown: Only some values/),
    );
  });

  test("a proof says so where fragments may be hidden", () => {
    const text = `// @set scene:instances = 2\n${mesh("", "// @assert in.shade < 2.0")}`;
    expect(said(text)).toEqual([
      "proved Fragments that are hidden behind others were not checked.",
    ]);
  });

  const compute = (...lines: string[]) => `${UNIFORMS}
    // @set scene:dispatch = 3, 2, 1
    @group(0) @binding(1) var<storage, read_write> count: atomic<u32>;
    var<workgroup> shared_: array<u32, 6>;
    @compute @workgroup_size(6) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
      shared_[i] = id.x;
      workgroupBarrier();
      let turn = atomicAdd(&count, 1u);
      ${lines.join("\n")}
    }`;

  test("invocations are enumerated, with their barriers and what earlier ones wrote", () => {
    const text = compute("// @assert shared_[5u - i] / 6u == id.x / 6u, turn < 36u, turn < 35u");
    expect(said(text)).toEqual(["proved", "proved", "assert at invocation 17, 1, 0"]);
  });

  test("a dispatch goes on past one witness to others, and to what is seldom reached", () => {
    const text = compute(
      "// @assert id.x != 1u, turn != 20u",
      "if turn == 33u {\n// @assert id.y == 1u\n}",
      "if turn == 36u {\n// @assert id.y == 1u\n}",
    );
    expect(said(text)).toEqual([
      "assert at invocation 1, 0, 0",
      "assert at invocation 2, 1, 0",
      "proved",
      "assert unknown: Nothing reaches it.",
    ]);
  });

  test("a compute stage's range is enumerated if it is small, and else divided", () => {
    expect(said(compute("// @range u.n = 0..9", "// @assert u.n < 10"))).toEqual(["proved"]);
    const asserted = "u.k < 10.0, u.k > 0.0, u.k != 7.654 || id.x != 13u || id.y != 1u, turn < 36u";
    expect(said(compute("// @range u.k = 0..9", `// @assert ${asserted}`))).toEqual(
      like(/^proved$/, /u\.k = 0$/, /invocation 13, 1, 0 with u\.k = 7\.654$/, /^proved$/),
    );
  });

  test("what one invocation takes from a range may reach another through memory", () => {
    const text = compute(
      "// @range u.n = 0..99",
      "if u.n == 37 && id.x == 0u { atomicAdd(&count, 9u); }",
      "// @assert turn < 36u",
    );
    expect(said(text)).toEqual(like(/^assert at invocation .* u\.n = 37$/));
  });

  test("one frame proves nothing of a scene that keeps what it reads", () => {
    expect(said(compute("// @set scene:keep = true", "// @assert turn < 36u"))).toContainEqual(
      expect.stringMatching(/^assert unknown: Only the first frame/),
    );
  });
});

describe("surveys", () => {
  function surveyed(text: string, loopLimit?: number) {
    const shader = shaderOf(text, loopLimit);
    const { ranges, hints, mayCapLoop } = surveysOf(shader, MOMENT).at(-1)!;
    const texts = (isBrief: boolean) =>
      ranges.map((own, index) => own && rangeText(shader.prints[index].type, own, isBrief));
    return {
      full: texts(false),
      brief: texts(true),
      hints: hints.map((hint) => hintText(shader.source, hint)),
      mayCapLoop,
    };
  }

  test("ranges tighten to what the pixels hold, and are rounded outwards", () => {
    const { full, brief } = surveyed(
      fragment(
        "let t = pos.x / 64.0;",
        "// @print t * (1.0 - t), vec2i(pos.xy), t > 0.5, sqrt(t - 2.0)",
        "if t > 1.0 {",
        "// @print t",
        "}",
      ),
    );
    expect(full).toEqual([
      "0.007751465 .. 0.24993896",
      "(0 .. 63, 0 .. 63)",
      "false or true",
      "NaN",
      "never reached",
    ]);
    expect(brief[0]).toBe("0.007751 .. 0.25");
  });

  test("hints are given only for what holds at every pixel", () => {
    const { hints } = surveyed(
      fragment(
        "if pos.x > 64.0 { if pos.y > 0.0 {} }",
        "if pos.x > 63.0 && pos.y > 63.0 {}",
        "if pos.x > 0.0 {}",
        "_ = saturate(pos.x + 1.0) + saturate(pos.x) + saturate(floor(pos.x) - 9.0);",
      ),
    );
    expect(hints).toEqual(
      like(
        /^`pos.x > 64.0` is never true/,
        /^`pos.x > 0.0` is never false/,
        /high limit/,
        /nothing between/,
      ),
    );
  });

  test("a clamp whose limits cross is not said to give the low one", () => {
    const { hints } = surveyed(fragment("_ = clamp(-pos.x - 99.0, 0.0, -pos.y);"));
    expect(hints).toEqual(like(/one of its limits/));
  });

  test("code that the vertex stage shares gets no hint", () => {
    const text = `fn f(v: f32) -> f32 { if v < 0.0 { return 0.0; } return saturate(v); }
      @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], f(f32(i) - 1.5), 1);
      }
      ${fragment("if f(pos.x + 2.0) > 1.0 {}")}`;
    expect(surveyed(text).hints).toEqual(like(/^`f\(pos.x \+ 2.0\) > 1.0` is never true/));
  });

  test("a stopped loop is admitted, and gives no hint", () => {
    const text = fragment("var i = 0;", "while i < 100 { i++; }", "if i == 100 {}");
    expect(surveyed(text, 8)).toMatchObject({ mayCapLoop: true, hints: [] });
  });
});
