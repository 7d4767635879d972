import { describe, expect, test } from "vitest";
import { readSource } from "../../src/dialects/source";
import { concrete } from "../../src/language/constants";
import type { Expression, Statement } from "../../src/language/program";
import { accessChain, expressionsIn, rootsOf, statementsIn } from "../../src/language/walk";
import { isConstructible } from "../../src/ops/types";
import { planPrint } from "../../src/prints/add";
import type { Placement } from "../../src/prints/print";
import { planRemoval, planRemovalAt } from "../../src/prints/remove";
import { type Shader, prepare } from "../../src/shader/prepare";
import { type Edit, applyEdits } from "../../src/text/edits";
import type { Span } from "../../src/text/span";
import { FILE, inFragment, unmark } from "../support/marked-text";
import { probe, shaderOf } from "../support/observe";
import { VARIED_SHADERS } from "../support/varied-shaders";

const edited = (text: string, edits: Edit[]): string => applyEdits(text, edits).text;

function clicked({ program, source }: Shader, selection: Span): string {
  const edit = planPrint(program, source, selection);
  return edited(source.text, edit ? [edit] : []);
}

describe("right-click", () => {
  const around = (lines: string): string =>
    `const K = 2;\n${inFragment(`var x = 1.0;\nvar v = vec2f();\n${lines}`)}`;

  function check(before: string, after: string): void {
    const { text, spans } = unmark(around(before));
    expect(clicked(shaderOf(text), spans[0])).toBe(around(after));
  }

  test.each([
    ["let a«»b = 1;", "let ab = 1; // @print ab"],
    ["let ab«» = 1;", "let ab = 1; // @print ab"],
    ["x = «»v.y;", "x = v.y; // @print v"],
    ["x = v.«»y;", "x = v.y; // @print v.y"],
    ["x = s«»in(x);", "x = sin(x); // @print sin(x)"],
    ["x = «(x + 1.0)» * 2.0;", "x = (x + 1.0) * 2.0; // @print x + 1.0"],
    ["x =« (x) * (x);»", "x = (x) * (x); // @print (x) * (x)"],
    ["x = «v.x + v.y» * 2.0;", "x = v.x + v.y * 2.0; // @print v.x + v.y * 2.0"],
    ["x = «max(x, // low\n  1.0)»;", "x = max(x, // low @print max(x, 1.0)\n  1.0);"],
    ["let 𐰓«»𐰏 = 1;", "let 𐰓𐰏 = 1; // @print 𐰓𐰏"],
  ])("finds the expression in %j", check);

  test.each([
    ["  x = «x» * 2.0;", "  // @print x\n  x = x * 2.0;"],
    ["  «x» = x * 2.0;", "  x = x * 2.0; // @print x"],
    ["v.x = «v».y;", "// @print v\nv.x = v.y;"],
    ["if x > 0.0 { x = «x» * 2.0; }", "if x > 0.0 { x = x * 2.0; } // @print x#3"],
    ["let y = x * «x»;", "let y = x * x; // @print x"],
  ])("tells the occurrences apart in %j", check);

  test.each([
    ["«x» = 2.0; // metres", "x = 2.0; // metres @print x"],
    ["«x» = 2.0; // @print v // why", "x = 2.0; // @print v, x // why"],
    ["«x» = 2.0; // @print max(v", "x = 2.0; // @print max(v @print x"],
    ["«x» = 2.0; // @assert x > 1", "x = 2.0; // @assert x > 1 @print x"],
    ["x = «v».x; // @print", "x = v.x; // @print @print v"],
    ["«x» = 2.0; /* a */", "x = 2.0; /* a */ // @print x"],
    ["«x» = 2.0; /* a\n b */", "x = 2.0; // @print x\n/* a\n b */"],
  ])("keeps the comment in %j", check);

  test.each([
    "«x» = 2.0; // @print x",
    "«x» = 2.0; // @print",
    "x = «x * 2.0»; // @print x*2.0",
    "// @print x\n// doubles\nx = «x» * 2.0;",
  ])("adds nothing to %j", (line) => check(line, unmark(line).text));

  test.each(["let a: «f32» = 1;", "«»\n", "«x = 1.0; x = 2.0;»", "// «note»"])(
    "finds no value in %j",
    (line) => {
      const { text, spans } = unmark(around(line));
      expect(() => clicked(shaderOf(text), spans[0])).toThrow("Put the cursor on a name");
    },
  );

  test("prints parameters and module-scope values, once", () => {
    const { text, spans } = unmark(
      `const «K» = 2;\nconst L = «K * 2» + 1;\nfn f(\n  «a»: f32,\n) {}\n${inFragment("f(1);")}`,
    );
    const results = spans.map((span) => shaderOf(clicked(shaderOf(text), span)));
    expect(results.map((shader) => probe(shader).prints[0].values)).toEqual([[[2]], [[4]], [[1]]]);
    expect(results.map(({ program, source }, i) => planPrint(program, source, spans[i]))).toEqual(
      spans.map(() => undefined),
    );
  });
});

describe.each(Object.entries(VARIED_SHADERS))("right-click all over the %s shader", (_, text) => {
  const original = shaderOf(text);
  const statements = original.program.functions.flatMap(({ body }) => statementsIn(body));

  /** Clicks, and gives the hits of the one print that this makes. Removal must undo it. */
  function hitsAfterClick(span: Span): readonly (readonly number[])[] {
    const annotated = clicked(original, span);
    const { shader, source, diagnostics } = prepare({ file: FILE, text: annotated });
    expect(diagnostics, annotated).toEqual([]);
    expect(shader.prints, annotated).toHaveLength(1);
    expect(edited(annotated, planRemoval(source))).toBe(text);
    const report = probe(shader);
    expect(report.color).toEqual(probe(original).color);
    return report.prints[0].values;
  }

  /** The hits of a print that is put in place by hand, with no annotation to resolve. */
  function hitsAt(placement: Placement, { type, syntax }: Expression): unknown {
    const print = { file: FILE, line: 1, expression: "", type, span: syntax.span, placement };
    return probe({ ...original, prints: [print] }).prints[0].values;
  }

  const where = ({ start, end }: Span): string =>
    `${text.slice(start, end)} on line ${original.source.lines.lineAt(start)}`;

  function readsOf(statement: Statement): Expression[] {
    const all = rootsOf(statement).flatMap((root) => expressionsIn(root));
    const places = [
      ...(statement.kind === "assign" && statement.target ? [statement.target] : []),
      ...all.flatMap(({ kind, operands }) => (kind === "address" ? operands : [])),
    ].flatMap(accessChain);
    return all.filter(
      (read) =>
        !places.includes(read) &&
        isConstructible(read.type) &&
        read.syntax.span.end > read.syntax.span.start,
    );
  }

  test("each read gives the values that the shader computed there", () => {
    const reads = statements.flatMap(readsOf).filter(({ constant }) => !constant);
    expect(reads.length).toBeGreaterThan(30);
    for (const read of reads) {
      const { span } = read.syntax;
      expect(hitsAfterClick(span), where(span)).toEqual(
        hitsAt({ kind: "around", carriers: [read] }, read),
      );
    }
  });

  test("each constant gives its value", () => {
    const constants = statements.flatMap(readsOf).filter(({ constant }) => constant);
    const hits = constants.flatMap((read) =>
      hitsAfterClick(read.syntax.span).map((hit) => ({ read, hit })),
    );
    expect(hits.length).toBeGreaterThan(5);
    for (const { read, hit } of hits) {
      expect(hit, where(read.syntax.span)).toEqual(concrete(read).constant);
    }
  });

  test("each target and declared name gives its new value", () => {
    const blocks = statements.filter((statement) => statement.kind === "block");
    const writes = blocks.flatMap((block) =>
      block.statements.flatMap((statement, index) =>
        writtenBy(statement).map((expression) => ({ block, index: index + 1, expression })),
      ),
    );
    expect(writes.length).toBeGreaterThan(5);
    for (const { block, index, expression } of writes) {
      const { span } = expression.syntax;
      expect(hitsAfterClick(span), where(span)).toEqual(
        hitsAt({ kind: "point", block, index, value: { text: "", expression } }, expression),
      );
    }
  });

  test("a cursor anywhere gives a sound print, or says that there is no value", () => {
    const outcomes = new Set<string>();
    for (let start = 0; start <= text.length + 1; start++) {
      try {
        outcomes.add(clicked(original, { file: FILE, start, end: start }));
      } catch (error) {
        expect(error.message, `at ${start}`).toMatch(/^Put the cursor on a name/);
      }
    }
    for (const annotated of outcomes) {
      expect(prepare({ file: FILE, text: annotated }).diagnostics, annotated).toEqual([]);
    }
  });
});

function writtenBy(statement: Statement): Expression[] {
  if (statement.kind === "assign" && statement.target) {
    return accessChain(statement.target).filter(({ type }) => isConstructible(type));
  }
  if (statement.kind !== "declare" || !isConstructible(statement.declared.type)) return [];
  const { kind, nameSyntax: syntax, type, memory, initializer } = statement.declared;
  const constant = kind === "const" ? initializer.constant : undefined;
  const value = statement.declared;
  return [concrete({ kind: "name", value, syntax, type, memory, constant, operands: [] })];
}

describe("removal", () => {
  /** Removes at the marked cursor, or everywhere if there is none. */
  function check(before: string, after: string): void {
    const { text, spans } = unmark(before);
    const source = readSource(FILE, text);
    const edits = spans[0] ? planRemovalAt(source, spans[0]) : planRemoval(source);
    expect(edited(text, edits)).toBe(after);
  }

  test.each([
    ["a; // @print a\nb; // @print\n", "a;\nb;\n"],
    ["a;\r\n  // @print a\r\nb;", "a;\r\nb;"],
    ["a; // radians @print a", "a; // radians"],
    ["a; // @print a // why", "a; // why"],
    ["a; // @print a @assert a > 0 @print b", "a; // @assert a > 0"],
    ["// a = 1; // @print a", "// a = 1; // @print a"],
    ["«»a; // @print a, b\nb; // @print b", "a;\nb; // @print b"],
    ["a; // @print «»a, f(b, c)", "a; // @print f(b, c)"],
    ["a; // @print a, f(b, «»c), d", "a; // @print a, d"],
    ["a; // @print «»a", "a;"],
  ])("of %j", check);
});
