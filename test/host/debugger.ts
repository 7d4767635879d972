import assert from "node:assert/strict";
import * as vscode from "vscode";
import { create, eventually, inWorkspace, replace } from "./editor";
import { test } from "./runner";

const folder = () => vscode.workspace.workspaceFolders![0];
const MAIN = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {";

/** Runs a session, and leaves no session or breakpoint for the next test. */
async function debugging(
  start: () => PromiseLike<unknown>,
  use: (session: vscode.DebugSession) => Promise<void>,
): Promise<void> {
  try {
    void start();
    await eventually(() => assert.ok(vscode.debug.activeDebugSession));
    await use(vscode.debug.activeDebugSession!);
  } finally {
    await vscode.debug.stopDebugging();
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
    await eventually(() => assert.equal(vscode.debug.activeDebugSession, undefined));
  }
}

const launching = (fixed: object) => () =>
  vscode.debug.startDebugging(folder(), {
    type: "wgsl-lens",
    request: "launch",
    name: "test",
    ...fixed,
  });

function expectStack(session: vscode.DebugSession, ...expected: string[]): Promise<void> {
  return eventually(async () => {
    const { stackFrames } = await session.customRequest("stackTrace", { threadId: 1 });
    const frames = stackFrames.map(({ name, source, line }) => `${name} ${source.name}:${line}`);
    assert.deepEqual(frames, expected);
  });
}

async function valueOf(session: vscode.DebugSession, expression: string): Promise<string> {
  return (await session.customRequest("evaluate", { expression, frameId: 1 })).result;
}

function breakAt(path: string, line: number): void {
  const place = new vscode.Location(inWorkspace(path), new vscode.Position(line - 1, 0));
  vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(place)]);
}

test("F5 debugs the active shader, with no launch.json and no preview", async () => {
  await create("f5.wgsl", `${MAIN}\n  return pos;\n}`);
  await debugging(
    () => vscode.commands.executeCommand("workbench.action.debug.start"),
    async (session) => {
      await expectStack(session, "main f5.wgsl:2");
      assert.equal(await valueOf(session, "pos.xy"), "(256.5, 256.5)");
    },
  );
});

test("a file's name is not read as the variables of a launch configuration", async () => {
  let runs = 0;
  const command = vscode.commands.registerCommand("test.count", () => String(++runs));
  await create("${command:test.count}.wgsl", `${MAIN}\n  return pos;\n}`);
  await debugging(
    () => vscode.commands.executeCommand("wgslLens.debug"),
    (session) => expectStack(session, "main ${command:test.count}.wgsl:2"),
  );
  command.dispose();
  assert.equal(runs, 0);
});

test("a configuration fixes the run, and an edit to an included file puts its trace away", async () => {
  const { document } = await create(
    "my lib é.wgsl",
    "fn scaled(x: f32) -> f32 {\n  return x * u.scale + u.time;\n}",
  );
  await create(
    "fixed.wgsl",
    `// @include "my lib é.wgsl"
struct U { scale: f32, time: f32, resolution: vec2f }
@group(0) @binding(0) var<uniform> u: U;
@fragment fn other() -> @location(0) vec4f { return vec4f(0); }
${MAIN}
  return vec4f(scaled(pos.x));
}`,
  );
  breakAt("my lib é.wgsl", 2);
  const fixed = { file: "fixed.wgsl", entry: "main", size: [8, 4], time: 3, pixel: [1, 2] };
  await debugging(launching({ ...fixed, inputs: { scale: 2 } }), async (session) => {
    await expectStack(session, "scaled my lib é.wgsl:2", "main fixed.wgsl:6");
    assert.equal(await valueOf(session, "vec3f(scaled(x), u.resolution)"), "(6, 8, 4)");
    await vscode.workspace.fs.writeFile(inWorkspace("four.json"), new TextEncoder().encode("4"));
    await session.customRequest("evaluate", { expression: 'scale = "four.json"', context: "repl" });
    assert.equal(await valueOf(session, "scaled(x)"), "9");
    await replace(document, "  return x", "  let y = 1.0;\n  return y");
    await expectStack(session);
    await vscode.commands.executeCommand("workbench.action.debug.restart");
    await eventually(async () => assert.equal(await valueOf(session, "scaled(x)"), "7"));
  });
});

test("a change on disk to a closed file puts the trace away", async () => {
  const write = (text: string) =>
    vscode.workspace.fs.writeFile(inWorkspace("closed-lib.wgsl"), new TextEncoder().encode(text));
  await write("const K = 1.0;");
  await create("closed.wgsl", `// @include "closed-lib.wgsl"\n${MAIN}\n  return pos * K;\n}`);
  await debugging(launching({ file: "closed.wgsl" }), async (session) => {
    await expectStack(session, "main closed.wgsl:3");
    await write("\nconst K = 2.0;");
    await expectStack(session);
  });
});

test("a recording that would take hours can be stopped", async () => {
  await vscode.workspace.getConfiguration("wgslLens").update("loopLimit", 1 << 26, true);
  await create(
    "long.wgsl",
    `${MAIN}\n  var x = pos.x;\n  while x > 0.0 { x = sin(x) + 2.0; }\n  return vec4f(x);\n}`,
  );
  await debugging(launching({ file: "long.wgsl" }), () => Promise.resolve());
});
