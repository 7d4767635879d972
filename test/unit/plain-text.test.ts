import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportSqueezed } from "../../src/export/squeezed";
import { includeLine } from "../../src/extension/fixes/includes";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { blankComments } from "../../src/text/comments";
import {
  asLineComments,
  withoutControls,
  withoutIcons,
  withoutMarkdown,
} from "../../src/text/plain";
import { lens, lensJson, scratchFiles } from "../support/command-line";
import { DebugClient, launchOf } from "../support/debug-client";

const scratch = scratchFiles();
const BREAKS = ["\n", "\v", "\f", "\r", "\r\n", "\u0085", "\u2028", "\u2029"];
const CLEAR = "\u001b[2J\u009b2J";
const CONTROL = /(?!\n)\p{Cc}/u;

const shader = (body: string): string =>
  `@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\nreturn p;\n}`;

test.each(BREAKS)("%j in a name, a path or an expression does not become code", (end) => {
  const name = `a */${end}fn stray() {}${end}/* b.wgsl`;
  expect(blankComments(asLineComments(name)).trim()).toBe("");
  expect(includeLine(name)).toBeUndefined();

  const extraPrints = [{ line: 3, expression: `p.x /* ${end}fn stray() {} */ + 1` }];
  const own = prepare({ file: name, text: shader(""), extraPrints }).shader!;
  for (const { text } of [exportSqueezed(own, own.prints[0], 1), instrument(own).main])
    expect(blankComments(text)).not.toContain("stray");
});

test("an include is offered only for a path that its comment holds whole", () => {
  expect(includeLine("my lib/é.wgsl")).toBe('// @include "my lib/é.wgsl"\n');
  for (const path of ['a"b.wgsl', "a @define B = 1.wgsl"])
    expect(includeLine(path)).toBeUndefined();
});

test("only what would be read as markup or a control is escaped", () => {
  expect(withoutMarkdown("1, 2 of _blur_ [a](b).")).toBe("1, 2 of \\_blur\\_ \\[a\\](b).");
  expect(withoutIcons("$(sync~spin) $(a + b)")).toBe("\\$(sync~spin) $(a + b)");
  expect(withoutControls("a\tb\r\nc\rd\u202e é")).toBe("a\tb\r\nc\\u000dd\\u202e é");
});

test("the debugger's output and refusals hold no link and no control character", async () => {
  const client = new DebugClient();
  const file = `[click](command:quit)${CLEAR}.wgsl`;
  const { message } = await client.send("launch", launchOf({ file, text: shader("oops;") }));
  await client.ask("launch", launchOf({ file, text: shader("") }));
  const { output } = client.events.find(({ event }) => event === "output")!.body;
  for (const text of [message, output])
    expect(text).toContain("[click] (command:quit)\\u001b[2J\\u009b2J.wgsl");
});

test("the command line writes no control character, and its JSON keeps them as data", async () => {
  const path = scratch("controls.wgsl", `// @include "${CLEAR}"\n${shader("")}`);
  const [people, programs] = await Promise.all([
    lens("inspect", path),
    lens("inspect", path, "--json"),
  ]);
  expect(people.stderr).toContain("\\u001b[2J");
  expect(people.stdout + people.stderr + programs.stdout).not.toMatch(CONTROL);
  expect(JSON.parse(programs.stdout).diagnostics[0].message).toContain(CLEAR);
});

test("an export is the same in a pipe, in JSON and in a file, whatever linking renamed", async () => {
  scratch("lib.wesl", "fn k() -> f32 { return 2; }\nfn twice(x: f32) -> f32 { return x * k(); }");
  const head = `import package::lib::twice; // ${CLEAR}\nfn k() -> f32 { return 3; }\n`;
  const path = scratch("main.wesl", head + shader("let a = twice(p.x) + k(); // @print"));
  const call = ["export", path, "--pixel", "1,1"];
  const [{ stdout }, { wgsl }] = await Promise.all([
    lens(...call),
    lensJson(...call),
    lens(...call, "-o", scratch("out.wgsl")),
  ]);
  const text = readFileSync(scratch("out.wgsl"), "utf8");
  expect([stdout, wgsl]).toEqual([text, text]);
  expect(prepare({ file: "out.wgsl", text }).shader).toBeDefined();
});
