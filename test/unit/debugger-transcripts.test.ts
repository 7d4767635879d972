import type { Launch } from "../../src/protocol/debug";
import { type DebugClient, FILE, launchOf } from "../support/debug-client";
import { transcriptsIn } from "../support/transcripts";

const transcript = transcriptsIn(".");

const MAIN = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {";

const CALLS = `fn twice(x: f32) -> f32 {
    let doubled = x * 2.0;
    return doubled;
}
fn unused() { return; }
${MAIN}
    var sum = 0.0;
    for (var i = 0; i < 4; i++) {
        // Each pass adds a little more.
        sum += twice(f32(i)) + twice(
            pos.x);
    }
    if sum > 100.0 { return vec4f(1); }
    return vec4f(sum);
}`;

transcript("handshake", async (client) => {
  await client.send("initialize", {
    adapterID: "wgsl-lens",
    linesStartAt1: false,
    columnsStartAt1: false,
  });
  await client.start(launchOf(CALLS), [6]);
  await client.send("threads");
  await client.send("goto");
  await client.send("disconnect");
});

transcript("stepping", async (client) => {
  await client.start(launchOf(CALLS));
  await client.move("stepBack", "next", "next", "next", "stepIn", "next", "next");
  await client.look(1, "Locals");
  await client.look(2, "Locals");
  await client.move("stepIn", "stepOut", "stepBack", "next");
  await client.send("stepBack", { granularity: "instruction" });
  await client.stack();
  await client.move("next", "stepOut", "stepBack", "reverseContinue");
});

transcript("breakpoints", async (client) => {
  await client.start(launchOf(CALLS), [5, 8, 9, 11, 15, { line: 13, column: 22 }]);
  await client.send("breakpointLocations", { source: { path: FILE }, line: 8 });
  await client.setBreakpoints([1], "other.wgsl");
  await client.setBreakpoints([
    { line: 2, condition: "x == 2.0" },
    { line: 8, hitCondition: ">= 4" },
  ]);
  for (const move of ["continue", "continue", "continue", "continue", "reverseContinue"]) {
    await client.move(move);
    await client.evaluate(client.stop.hitBreakpointIds?.[0] === 8 ? "x" : "sum");
  }
  await client.setBreakpoints([{ line: 2, condition: "x < 4.0", hitCondition: "% 2" }]);
  for (const move of ["reverseContinue", "reverseContinue"]) {
    await client.move(move);
    await client.evaluate("x");
  }
  await client.setBreakpoints([
    { line: 2, condition: "doubled > 0.0" },
    { line: 3, condition: "x" },
    { line: 7, hitCondition: "often" },
    { line: 7, hitCondition: "% 0" },
    { line: 10, condition: "dpdx(sum) > 0.0" },
    { line: 14, logMessage: "{nothing}" },
  ]);
});

transcript("log-messages", async (client) => {
  const log = { line: 10, logMessage: "pass {i}: {vec2f(sum, twice(sum))}", condition: "i != 1" };
  await client.start(launchOf(CALLS), [log, 14]);
  await client.move("reverseContinue");
});

transcript("only-log-messages", async (client) => {
  const logs = [
    { line: 7, logMessage: "first" },
    { line: 10, logMessage: "pass {i}" },
  ];
  await client.start(launchOf(CALLS), logs);
  await client.move("continue");
});

transcript("condition-out-of-bounds", async (client) => {
  const condition = "array(1, 2, 3)[i] == 7";
  await client.start(launchOf(CALLS), [
    { line: 10, condition, logMessage: "pass {i}" },
    { line: 10, condition },
  ]);
  await client.evaluate("i");
});

const HAZARDS = `fn scaled(v: vec2f, by: f32) -> vec2f {
    return v / by;
}
${MAIN}
    let spared = select(1.0, sqrt(-pos.x), false);
    let meant = log(pos.x - 4.5); // @allow domain
    let v = scaled(pos.xy, pos.y - 6.5);
    let list = array(1, 2, 3);
    let item = list[u32(pos.x)]; // @assert item > 0 && f32(item) * 2.0 < pos.x
    return vec4f(v, f32(item), spared + meant);
}`;

transcript("hazards", async (client) => {
  await client.start(launchOf(HAZARDS), [], ["hazard", "assert"]);
  for (let stop = 0; stop < 3; stop++) {
    await client.send("exceptionInfo");
    await client.look(1, "Hazard", "Failed assertion", "Locals");
    await client.move("continue");
  }
  await client.send("exceptionInfo");
  await client.send("setExceptionBreakpoints", { filters: ["hazard"] });
  await client.move("reverseContinue", "stepBack", "next", "next");
  await client.send("setExceptionBreakpoints", { filters: [] });
  await client.move("reverseContinue", "continue");
});

transcript("starting-at-a-hazard", async (client) => {
  const subject = { pixel: [4, 6] } as const;
  await client.start(launchOf(HAZARDS, { subject, hazard: { kind: "index" } }), [5]);
  await client.send("restart", {
    arguments: launchOf(HAZARDS, { subject, hazard: { kind: "overflow" } }),
  });
});

transcript("scopes", async (client) => {
  const text = `struct Light { tint: vec3f, basis: mat2x2f, flags: array<u32, 2> }
@group(0) @binding(0) var<uniform> light: Light; // @set light.flags = array(255u, 16u)
@group(0) @binding(1) var image: texture_2d<f32>;
override gain = 2.0;
var<private> seed = -7;
fn bump(p: ptr<function, i32>) { *p += seed; }
${MAIN}
    const half = 0.5;
    var counts = array(1, 2, 3);
    let last = &counts[u32(pos.y) - 4u];
    let x = light.tint.x * gain; // @print x > 0.0
    {
        let x = 9u;
        let seed = true;
        bump(last);
    }
    let later = textureLoad(image, vec2i(0), 0);
    return later * x * half;
}`;
  await client.start(launchOf(text), [15]);
  const { Uniforms } = await client.look();
  const [, basis, flags] = await client.variables(Uniforms![0]!.variablesReference);
  await client.variables(
    (await client.variables(basis!.variablesReference))[1]!.variablesReference,
  );
  await client.variables(flags!.variablesReference, { format: { hex: true } });
  await client.move("stepIn", "next");
  await client.send("variables", { variablesReference: flags!.variablesReference });
  await client.send("toggleHexadecimal");
  await client.look(1, "Locals", "Private");
  await client.send("toggleHexadecimal");
  await client.move("next");
  await client.look(1, "Locals", "Private");
});

transcript("evaluating", async (client) => {
  const text = `@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var smooth_: sampler;
@group(0) @binding(2) var<uniform> unread: f32; // @set unread = 3
var<private> state = 1u;
fn random() -> u32 { state *= 3u; return state; }
fn endless(x: f32) -> f32 { var y = x; while y > 0.0 { y += 1.0; } return y; }
fn cube(x: f32) -> f32 {
    let square = x * x;
    return square * x;
}
${MAIN}
    let uv = pos.xy / 64.0;
    let list = array(1, 2, 3);
    let c = cube(pos.x) + f32(random());
    if pos.x < 5.0 {
        return vec4f(c);
    }
    return vec4f(uv, 0, 1);
}`;
  await client.start(launchOf(text), [9, 16]);
  for (const expression of [
    ...["square", "cube(2.0) + square", "square", "pos", "sin(x) / 3", "0.1 + 0.2", "-1,x"],
    ...["unread * x", "state", "random()", "endless(x)", "1 / 0", "x +", "x + 1u", "image"],
  ])
    await client.evaluate(expression);
  for (const expression of [
    ...["uv", "c", "x", "list[u32(pos.x)]", "dpdx(uv * uv)", "fwidthFine(cube(pos.y))"],
    ...["textureLoad(image, vec2i(pos.xy), 0)", "textureSample(image, smooth_, uv * 8.0)"],
  ])
    await client.evaluate(expression, { frameId: 2 });
  await client.move("continue");
  for (const expression of ["c", "state", "dpdx(uv)"]) await client.evaluate(expression);
});

transcript("editor-values", async (client) => {
  await client.start(launchOf(CALLS), [{ line: 3, hitCondition: "3" }]);
  for (const frameId of [1, 2]) await client.send("inlineValues", { frameId });
  const hover = (frameId: number, line: number, column: number): Promise<unknown> =>
    client.send("hoveredExpression", { frameId, file: FILE, line, column });
  await hover(1, 2, 9);
  await hover(1, 7, 9);
  await hover(2, 11, 17);
  await hover(2, 10, 16);
  const shadowing = `${MAIN}\n    let x = 1.0;\n    { let x = 2.0;\n      _ = x; }\n    return vec4f(x);\n}`;
  await client.send("outdate");
  await client.start(launchOf(shadowing), [4]);
  for (const [line, column] of [
    [2, 9],
    [3, 11],
    [5, 18],
  ] as const)
    await hover(1, line, column);
  await client.send("inlineValues", { frameId: 1 });
});

transcript("setting-inputs", async (client) => {
  const text = `struct U { scale: f32, shift: f32 }
@group(0) @binding(0) var<uniform> u: U;
override passes = 3;
${MAIN}
    var sum = u.shift;
    for (var i = 0; i < passes; i++) {
        sum += pos.x * u.scale;
    }
    return vec4f(sum);
}`;
  const launch = launchOf(text);
  const values = { "u.shift": { type: "f32", components: [0x41200000] } };
  await client.start({ ...launch, moment: { ...launch.moment, values } }, [
    { line: 7, hitCondition: "3" },
  ]);
  for (const line of [
    "scale = 2.5",
    "sum",
    "shift = 1.0 / 4",
    "sum == 22.75",
    "sum = 1",
    "scale = true",
    "passes = 1",
  ])
    await client.evaluate(line, { context: "repl" });
  await client.stack();
  await client.evaluate("scale = 9", { context: "watch" });
});

transcript("workgroup", async (client) => {
  const text = `@group(0) @binding(0) var<storage, read_write> sums: array<u32>; // @set sums = zeros
var<workgroup> shared_: array<u32, 8>; // @set sums.length = 300
var<workgroup> arrived: atomic<u32>; // @set scene:dispatch = 3
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    shared_[lane] = lane + 10u * group.x;
    atomicAdd(&arrived, 1u);
    workgroupBarrier();
    sums[group.x * 8u + lane] = shared_[7u - lane] + 1u;
}`;
  await client.start(launchOf(text, { subject: { invocation: [9, 0, 0] } }));
  for (const move of ["next", "next", "next", "next", "stepBack", "stepBack"]) {
    await client.look(1, "Workgroup", "Storage");
    await client.move(move);
  }
  await client.evaluate("arrayLength(&sums) + atomicLoad(&arrived)");
  await client.evaluate("atomicAdd(&arrived, 1u)");
  await client.evaluate("dpdx(1.0 + f32(lane))");
  const { variablesReference } = await client.ask("evaluate", { expression: "sums" });
  await client.variables(variablesReference, { filter: "indexed", start: 6, count: 3 });
});

transcript("passes", async (client) => {
  const text = `// @set scene:passes = fill, paint
@group(0) @binding(0) var<storage, read_write> level: f32;
@group(0) @binding(1) var picture: texture_storage_2d<rgba32float, write>;
@compute @workgroup_size(1) fn fill() { level = 0.25; } // @set pass:fill.workgroups = 1
@compute @workgroup_size(8, 8) fn paint(@builtin(global_invocation_id) id: vec3u) {
    textureStore(picture, id.xy, vec4f(level));
}`;
  await client.start(launchOf(text));
  await client.look(1, "Inputs", "Storage");
  await client.send("restart", {
    arguments: launchOf(text, { subject: { invocation: [0, 0, 0, 0] } }),
  });
  await client.stack();
});

const MESH = `// @set scene:vertices = 6
struct Out { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) layer: u32 }
@vertex fn vs(@builtin(vertex_index) index: u32) -> Out {
    let corner = array(vec2f(-1, -1), vec2f(1, -1), vec2f(-1, 1))[index % 3u];
    return Out(vec4f(corner, 0.2 + f32(index / 3u) * 0.5, 1), index / 3u);
}
@fragment fn fs(in: Out) -> @location(0) vec4f {
    return vec4f(f32(in.layer)); // @set scene:depth = less-equal
}`;

transcript("mesh", async (client) => {
  await client.start(launchOf(MESH), [5, 8]);
  await client.look(1, "Inputs");
  await client.send("restart", { arguments: launchOf(MESH, { subject: { pixel: [60, 2] } }) });
  await client.send("restart", {
    arguments: launchOf(MESH, { subject: { vertex: 4, instance: 0 } }),
  });
  await client.stack();
  await client.move("next");
  await client.look();
  await client.send("restart", {
    arguments: launchOf(MESH, { subject: { vertex: 6, instance: 0 } }),
  });
});

const FOLDER_PATH = "/shaders";

/** A shader with other files beside it, which the transcript lists first. */
function withFiles(
  client: DebugClient,
  file: string,
  text: string,
  others: Record<string, string>,
): Launch {
  const entries = Object.entries(others).map(([name, own]) => [`${FOLDER_PATH}/${name}`, own]);
  for (const [name, own] of Object.entries(others)) client.list(own, name);
  const disk = { texts: Object.fromEntries(entries), folders: {} };
  return launchOf({ file: `${FOLDER_PATH}/${file}`, text, disk });
}

transcript("included-file", async (client) => {
  const text = `// @include "common.wgsl"\n${MAIN}\n    return vec4f(ratio(pos.x, pos.y - 6.5));\n}`;
  const common = "// A ratio.\nfn ratio(a: f32, b: f32) -> f32 {\n    return a / b;\n}";
  await client.start(withFiles(client, "main.wgsl", text, { "common.wgsl": common }), [], []);
  await client.setBreakpoints([{ line: 2, condition: "b == 0.0" }], `${FOLDER_PATH}/common.wgsl`);
  await client.send("setExceptionBreakpoints", { filters: ["hazard"] });
  await client.move("continue", "continue");
  await client.send("inlineValues", { frameId: 1 });
});

transcript("imported-module", async (client) => {
  const text = `import package::tone::shade as toned;
var<private> calls = 100;
fn shade(x: f32) -> f32 { calls++; return toned(x) + 1.0; }
${MAIN}
    return vec4f(shade(pos.x));
}`;
  const tone = `struct Step { by: f32 }
var<private> calls = 0;
fn half(x: f32) -> f32 { return x / 2.0; }
fn shade(x: f32) -> f32 {
    calls++;
    let step = Step(half(x));
    return step.by;
}`;
  await client.start(withFiles(client, "main.wesl", text, { "tone.wesl": tone }));
  const file = `${FOLDER_PATH}/tone.wesl`;
  await client.setBreakpoints([{ line: 7, condition: "calls == 1" }], file);
  await client.move("continue");
  await client.look();
  for (const expression of ["calls", "half(step.by)", "toned(1.0)", "shade(1.0)"])
    await client.evaluate(expression);
  await client.evaluate("calls", { frameId: 2 });
  await client.send("hoveredExpression", { frameId: 1, file, line: 5, column: 6 });
  await client.send("hoveredExpression", { frameId: 2, file, line: 5, column: 6 });
});

transcript("another-pixel", async (client) => {
  await client.start(launchOf(CALLS), [{ line: 14, condition: "sum > 0.0" }]);
  const at = (x: number) => ({ arguments: launchOf(CALLS, { subject: { pixel: [x, 0] } }) });
  for (const x of [20, 1, 64]) await client.send("restart", at(x));
  await client.evaluate("sum");
});

transcript("gpu-colour", async (client) => {
  await client.start(launchOf(CALLS));
  const { fingerprint } = client.events.find(({ event }) => event === "traced")!.body;
  const drawn = { fingerprint, pixel: [4, 6] };
  for (const color of [[48, 48, 48, 48.01], [48, 48, "NaN", 48], null])
    await client.send("compareColor", { ...drawn, color });
  await client.send("compareColor", { ...drawn, pixel: [5, 6], color: [0, 0, 0, 0] });
});

transcript("editing", async (client) => {
  await client.start(launchOf(CALLS), [14]);
  await client.send("outdate");
  await client.stack();
  await client.send("inlineValues", { frameId: 1 });
  await client.evaluate("sum");
  await client.send("next");
  await client.setBreakpoints([15]);
  await client.send("restart", { arguments: launchOf(`${CALLS} oops`) });
  await client.send("restart", { arguments: launchOf(`\n${CALLS}`) });
  await client.setBreakpoints([15]);
  await client.send("configurationDone");
  await client.stack();
});

transcript(
  "cut",
  async (client) => {
    await client.start(launchOf(CALLS));
    await client.move("continue", "stepBack");
    await client.setBreakpoints([14]);
    await client.send("restart");
  },
  12,
);

transcript("endless-loop", async (client) => {
  const text = `${MAIN}\n    var x = pos.x;\n    loop {\n        let y = x + 1.0;\n        if y < 0.0 { break; }\n        x = y;\n    }\n    return vec4f(x);\n}`;
  await client.start(
    { ...launchOf(text), request: { file: FILE, text, loopLimit: 5000 } },
    [],
    ["hazard"],
  );
  await client.look(1, "Locals");
  await client.move("reverseContinue");
  await Promise.all([client.send("continue"), client.send("pause")]);
  await client.stack();
});
