import { expect, test } from "vitest";
import { shortenedValue } from "../../src/text/wording";
import { DebugClient, FILE, launchOf } from "../support/debug-client";

const MAIN = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {";

test("a long inline value is cut between numbers, and is still marked as a guess", async () => {
  const text = `@group(0) @binding(0) var<uniform> weights: array<vec4f, 4>;
${MAIN}
  let tiny = array(pos * 1.2345678e-20, pos * 1.2345678e-20);
  return tiny[0] + weights[0];
}`;
  const client = new DebugClient();
  await client.start(launchOf(text), [4]);
  const { values } = await client.ask("inlineValues", { frameId: 1 });
  const shown = (name: string) => values.find((own) => own.text.startsWith(name)).text;
  expect(shown("tiny")).toMatch(/e-20\)?, …$/);
  expect(shown("weights")).toMatch(/, … {2}\(guessed\)$/);
});

test.each([
  ["1.5, 2.5, 3.5 (9 passes) (blend of corners)", "1.5, 2.5, … (9 passes) (blend of corners)"],
  ["(1, 2), (3, 4), (5, 6)", "(1, 2), …"],
  ["(1, 2) (not, a, value)", "(1, 2) (not, a, value)"],
])("%s keeps its remarks when it is cut", (text, cut) => {
  expect(shortenedValue(text, 9)).toBe(cut);
});

test("a guess is marked however its element is indexed", async () => {
  const text = `struct Light { color: vec4f }
@group(0) @binding(0) var<uniform> lights: array<Light, 2>;
${MAIN}
  let i = 1;
  return lights[i].color;
}`;
  const client = new DebugClient();
  await client.start(launchOf(text), [5]);
  for (const index of ["1", "1u", "i", "i - 1"])
    expect(await client.evaluate(`lights[${index}].color`)).toMatch(/guess/);
});

test("a trace warns if it may read what another invocation's stopped loop wrote", async () => {
  const text = `var<workgroup> total: u32;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
  if lane == 0 { while total < 100 { total++; } }
  workgroupBarrier();
  let seen = total;
}`;
  const warns = async (loopLimit: number): Promise<boolean> => {
    const client = new DebugClient();
    const subject = { invocation: [1, 0, 0] } as const;
    await client.start(launchOf({ file: FILE, text, loopLimit }, { subject }));
    return client.transcript.some((line) => /important.*in another invocation/.test(line));
  };
  expect([await warns(10), await warns(1000)]).toEqual([true, false]);
});

test("an operand that is written as its value is not said twice", async () => {
  const client = new DebugClient();
  await client.start(launchOf(`${MAIN} return vec4f(pow(-pos.x, 1.5)); }`), [], ["hazard"]);
  const { description } = await client.ask("exceptionInfo", { threadId: 1 });
  expect(description).toMatch(/given -pos\.x = -4\.5 and 1\.5\.$/);
});
