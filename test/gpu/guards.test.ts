import { expect, test } from "vitest";
import { fragment, MOMENT, useEngines } from "../support/engines";

const { load, probe } = useEngines();
const LIMIT = { loopLimit: 10 };

test("a loop may make exactly its limit of passes, each time that it is entered", async () => {
  const text = (passes) =>
    fragment(`var n = 0.0;
      for (var i = 0; i < 3; i++) { for (var j = 0; j < ${passes}; j++) { n += 1; } }
      return vec4f(n);`);
  expect(await probe(text(10), LIMIT)).toMatchObject({ color: [30, 30, 30, 30], cappedLoops: [] });
  expect(await probe(text(11), LIMIT)).toMatchObject({ color: [10, 10, 10, 10], cappedLoops: [1] });
});

test("nested loops and calls share one budget, and only the loop that spent it is blamed", async () => {
  const text = fragment(
    "var n = 0.0;\nfor (var i = 0; i < 9; i++) { for (var j = 0; j < 9; j++) { n += nine(); } }\nreturn vec4f(n);",
    "fn nine() -> f32 { var n = 0.0; while n < 9 { n += 1; } return n; }",
  );
  const { color, cappedLoops } = await probe(text, LIMIT);
  expect(color[0]).toBeLessThanOrEqual(160);
  expect(cappedLoops).toEqual([0]);
});

test("a loop that leaves only by return gives zeros when it is stopped", async () => {
  const text = fragment(
    "let found = search(p.x); // @print\nreturn p;",
    "struct Hit { at: f32, ok: bool }\nfn search(x: f32) -> Hit { let Hit = Hit(x, true); loop { if x > 10.0 { return Hit; } continue; } }",
  );
  expect(await probe(text, LIMIT)).toMatchObject({
    printed: ["found = {at: 0, ok: false}"],
    cappedLoops: [0],
  });
  expect(await probe(text, LIMIT, [12, 0])).toMatchObject({
    printed: ["found = {at: 12.5, ok: true}"],
    cappedLoops: [],
  });
});

test("a pass that is stopped prints nothing", async () => {
  const { printed } = await probe(
    fragment("for (var i = 0; i >= 0; i++) { // @print\n}\nreturn p;"),
    { loopLimit: 3 },
  );
  expect(printed).toEqual(["i = 0, 1, 2"]);
});

test("a frame reports its stopped loops, and forgets them by the next", async () => {
  const { gpu } = await load(
    fragment("var x = p.x;\nwhile x > 15.0 { x += 0.0; }\nreturn vec4f(x);"),
  );
  const frame = await gpu.render(MOMENT);
  expect([frame.cappedLoops, frame.pixels[19 * 4]]).toEqual([[0], 19.5]);
  expect((await gpu.render({ ...MOMENT, width: 15 })).cappedLoops).toEqual([]);
});

test("a runaway loop is cut short all over a frame, but not in a probe, and no other is", async () => {
  const body = `var counts = vec2f();
    for (var i = 0; i < 1000; i++) { counts.x += 1; }
    for (var i = 0; i < 10; i--) { counts.y += 1; }
    return vec4f(counts, 0, 1);`;
  const { gpu } = await load(fragment(body));
  const { pixels, cappedLoops } = await gpu.render(MOMENT);
  expect([cappedLoops, new Set(pixels)]).toEqual([[1], new Set([1000, 256, 0, 1])]);
  expect((await gpu.probe(MOMENT, [4, 6])).color).toEqual([1000, 65536, 0, 1]);
});

test("a print's own calls do not spend the shader's budget", async () => {
  const text = fragment(
    "var n = 0.0;\nfor (var i = 0; i < 10; i++) {\nn += ten(); // @print ten() + 1\n}\nreturn vec4f(n);",
    "fn ten() -> f32 { var n = 0.0; while n < 10 { n += 1; } return n; }",
  );
  expect(await probe(text, LIMIT)).toMatchObject({ color: [100, 100, 100, 100], cappedLoops: [] });
});

test("a loop that was stopped before a discard is reported", async () => {
  const text = fragment("while p.x > 0 {}\nif p.y > 0 { discard; }\nreturn p;");
  expect(await probe(text, LIMIT)).toMatchObject({ color: null, cappedLoops: [0] });
});

test("a frame whose loops together pass one loop's limit is whole, as are the frames after it", async () => {
  const text = fragment(`var n = 0.0;
    for (var i = 0.0; i < p.x; i += 1) {
      for (var k = 0; k < 3; k++) { n += 1; }
    }
    return vec4f(n);`);
  const { gpu, cpu } = await load(text, { loopLimit: 20 });
  const { pixels } = cpu.render();
  for (let frame = 0; frame < 2; frame++)
    expect(await gpu.render(MOMENT)).toEqual({ pixels, cappedLoops: [] });
  expect(pixels.at(-1)).toBe(60);
});
