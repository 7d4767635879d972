import { expect, test } from "vitest";
import { scalarType, vectorType } from "../../src/ops/types";
import { outcomeLabel } from "../../src/report/at-pixel";
import { colorText, hitsText, valueText } from "../../src/report/values";
import { inFragment } from "../support/marked-text";
import { checkPrints, probe, shaderOf } from "../support/observe";

const I32 = scalarType("i32");
const passes = (count: number, dropped = 0) => ({
  values: Array.from({ length: count }, (_, index) => [index]),
  dropped,
});

test("each kind of value has its brackets", () =>
  checkPrints(`enable f16;
    struct Hit { at: vec2f, ids: array<u32, 2>, inside: bool }
    ${inFragment(`
      let m = mat2x2f(1, 2, 3, 4);  // @print  //=> m = [(1, 2), (3, 4)]
      let h = Hit(pos.xy, array(1, 4294967295), true);  // @print  //=> h = {at: (4.5, 6.5), ids: [1, 4294967295], inside: true}
      let n = -2147483648;          // @print  //=> n = -2147483648
      let half = 0.5h;              // @print  //=> half = 0.5`)}`));

test("unusual floats keep their identity", () => {
  expect(valueText(vectorType("f32", 4), [NaN, Infinity, -Infinity, -0])).toBe(
    "(NaN, Inf, -Inf, -0)",
  );
});

test("a colour is unclamped, or not drawn", () => {
  const { scene } = shaderOf(inFragment(""));
  expect(colorText(scene, [2, -1, 0.5, 1])).toBe("(2, -1, 0.5, 1)");
  expect(colorText(scene, null)).toBe("not drawn");
});

test("an integer colour keeps every digit", () => {
  const shader = shaderOf("@fragment fn f() -> @location(0) u32 { return 4000000001; }");
  expect(colorText(shader.scene, probe(shader).color)).toBe("(4000000001, 0, 0, 1)");
});

test.each([
  [passes(0), 4, "not reached"],
  [passes(4), 4, "0, 1, 2, 3"],
  [passes(9), 4, "0, 1, 2, ..., 8 (9 passes)"],
  [passes(3), 1, "0, ..., 2 (3 passes)"],
  [passes(9, 1), 4, "0, 1, 2, 3, ... (10 passes)"],
  [passes(2, 5), Infinity, "0, 1, ... (7 passes)"],
])("passes %# are shortened to fit", (hits, room, text) => {
  expect(hitsText(I32, hits, room)).toBe(text);
});

test("a label carries raw bits, and says when a loop was stopped", () => {
  const text = inFragment("while pos.x > 0.0 {}\nlet a = 1.0; // @print");
  const shader = shaderOf(text, { loopLimit: 4 });
  const { prints, cappedLoops } = probe(shader);
  const outcome = { print: { ...shader.prints[0], stages: ["fragment" as const] }, own: prints[0] };
  expect(outcomeLabel([outcome], cappedLoops.length > 0)).toEqual([
    [{ text: "(a loop was stopped)", role: "plain" }],
    [
      { text: "a", role: "name" },
      { text: " = ", role: "plain" },
      { bits: 0x3f800000, kind: "f32" },
    ],
  ]);
});
