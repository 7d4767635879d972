import { readConfiguration, targetOf } from "../../src/debugger/configuration";
import { findReach } from "../../src/debugger/reach";
import { type DebugClient, MOMENT, launchOf } from "../support/debug-client";
import { transcriptsIn } from "../support/transcripts";

const transcript = transcriptsIn("inputs");

const MAIN = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {";
const SCALE = "@group(0) @binding(0) var<uniform> scale: f32; // @set scale = 1";

async function set(client: DebugClient, assignment: string, watch: string): Promise<void> {
  await client.evaluate(assignment, { context: "repl" });
  await client.stack();
  await client.evaluate(watch);
}

transcript("configuration", async (client) => {
  const text = `${SCALE}\n${MAIN}\n    if pos.x < scale {\n        return pos;\n    }\n    return vec4f();\n}`;
  const fixed = readConfiguration({ size: [8, 4], pixel: [1, 2], inputs: { scale: 3 } });
  await client.start(launchOf(text, targetOf(fixed, { moment: MOMENT })), [4]);
  await client.evaluate("pos.xy * scale");
  const { question } = await client.ask("reachQuestion", { frameId: 1 });
  client.transcript.push(`# ${findReach(question).count} pixels are shaded`);
});

transcript("at-an-assertion", async (client) => {
  const text = `${SCALE}
fn root(x: f32) -> f32 {
    // @assert x < 10.0
    return sqrt(x);
}
${MAIN}
    var sum = 0.0;
    for (var i = 0; i < 4; i++) {
        sum += root(f32(i) * scale * 6.0);
    }
    return vec4f(sum);
}`;
  await client.start(launchOf(text), [], ["assert"]);
  await set(client, "scale = 1.5", "x");
  await set(client, "scale = 0.5", "i");
});

transcript("under-the-same-calls", async (client) => {
  const text = `${SCALE}
fn field(x: f32) -> f32 { return x + 1.0; }
${MAIN}
    var t = 0.0;
    while t < scale { t = field(t); }
    return vec4f(field(100.0));
}`;
  await client.start(launchOf(text), [{ line: 2, condition: "x == 100.0" }]);
  await set(client, "scale = 3", "x");
});

transcript("guesses", async (client) => {
  const text = `struct U { gain: f32, bias: f32, tint: vec2f }
@group(0) @binding(0) var<uniform> u: U; // @set u.bias = 2
@group(0) @binding(1) var<uniform> unread: f32;
${MAIN}
    return pos * u.gain + u.bias;
}`;
  await client.start(launchOf(text));
  for (const watch of ["u", "u.gain", "u.bias", "u.tint.x", "unread"]) await client.evaluate(watch);
  await set(client, "gain = 4", "u.gain");
});

transcript("shader-defs", async (client) => {
  const text = `#import bevy_pbr::forward_io::VertexOutput
@fragment fn fragment(in: VertexOutput) -> @location(0) vec4f {
    var a = 1.0;
#ifdef BRIGHT
    a = 2.0;
#endif
    return vec4f(a * in.uv.x);
}`;
  await client.start(launchOf(text), [7]);
  await set(client, "define:BRIGHT = true", "a");
});

transcript("defines", async (client) => {
  const text = `// @define STEPS = 3\n${MAIN}\n    return pos;\n}`;
  await client.start(launchOf(text), [{ line: 3, condition: "STEPS > 2" }]);
  await client.evaluate("pos.x * STEPS", { context: "repl" });
});

const TOY = `#storage level f32
#define RISE 2.0
#dispatch_once fill
#workgroup_count fill 1 1 1
#workgroup_count raise 1 1 1
@compute @workgroup_size(1) fn fill() { level = 100.0; }
@compute @workgroup_size(1) fn raise() { level += RISE; }
@compute @workgroup_size(16, 16) fn paint(@builtin(global_invocation_id) id: uint3) {
    let late = level;
    textureStore(screen, id.xy, float4(late));
}
#define late 7`;

transcript("toy-defines", async (client) => {
  await client.start(launchOf(TOY), [{ line: 10, condition: "late > RISE" }]);
  for (const watch of ["RISE", "late", "SCREEN_WIDTH"]) await client.evaluate(watch);
});

transcript("kept-memory", async (client) => {
  await client.start({ ...launchOf(TOY), moment: { ...MOMENT, step: 5 } });
  await client.evaluate("level");
  const { fingerprint } = client.events.find(({ event }) => event === "traced")!.body;
  await client.send("compareColor", { fingerprint, pixel: [4, 6], color: [112, 112, 112, 112] });
});
