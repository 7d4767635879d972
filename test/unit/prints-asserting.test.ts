import { expect, test } from "vitest";
import { readSource } from "../../src/dialects/source";
import { analyze } from "../../src/language/analyze";
import { planAssertion } from "../../src/prints/add-assertion";
import { applyEdits } from "../../src/text/edits";

const HEAD =
  "var<private> n: u32;\nfn next() -> f32 { n++; return 1.0; }\nfn f(p: vec2f) {\n  var x = p.x;\n";

/** `«»` marks the selection, and in the result the suggestion. */
function asserted(marked: string): string {
  const [start, end] = [HEAD.length + marked.indexOf("«"), HEAD.length + marked.indexOf("»") - 1];
  const text = `${HEAD}${marked.replace(/[«»]/g, "")}\n}`;
  const edit = planAssertion(analyze("f", text).program!, readSource("f", text), {
    file: "f",
    start,
    end,
  });
  const { suggestion: own, text: added } = edit;
  const shown = own
    ? `${added.slice(0, own.start)}«${added.slice(own.start, own.end)}»${added.slice(own.end)}`
    : added;
  return applyEdits(text, [{ ...edit, text: shown }]).text.slice(HEAD.length, -2);
}

test.each([
  ["  let «y» = x;", "  let y = x; // @assert y «>= 0.0»"],
  ["  x = «x» * 2.0;", "  // @assert x «>= 0.0»\n  x = x * 2.0;"],
  ["  let y = «p * x»;", "  // @assert all((p * x) «>= vec2f(0.0)»)\n  let y = p * x;"],
  ["  if «x > 1.0» {}", "  if x > 1.0 {} // @assert x > 1.0"],
  ["  «n» += 1u; // @print n", "  n += 1u; // @print n @assert n «> 0»"],
  ["  let «y» = x; // @assert x < 9.0", "  let y = x; // @assert x < 9.0, y «>= 0.0»"],
])("%s", (marked, result) => {
  expect(asserted(marked)).toBe(result);
});

test("what would be a bad annotation is refused with the reason", () => {
  expect(() => asserted("  x = «next()»;")).toThrow(/side effect|changes/);
  expect(() => asserted("  let «m» = mat2x2f(p, p);")).toThrow("`m` is mat2x2f.");
});
