import { expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { Prover } from "../../src/proof/prover";
import { prepare } from "../../src/shader/prepare";
import { verdictsOf } from "../support/check";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";
import { FILES } from "../support/proof-trial";
import { wideShader } from "../support/random-shader";

const PROGRAMS = Number(process.env.PROOF_PROGRAMS ?? 16);
const FIRST_SEED = Number(process.env.PROOF_SEED ?? 0);

const MAIN =
  "@compute @workgroup_size(4, 4) fn main_image(@builtin(global_invocation_id) id: uint3) {";
const LATER = { ...momentOf(8), step: 3 };

/** Its first frame fills a buffer that all frames read. */
const PRIMED = `#storage level f32
#dispatch_once prime
#workgroup_count prime 1 1 1
@compute @workgroup_size(1) fn prime() { level = 0.5; }
${MAIN} textureStore(screen, id.xy, float4(level, 0, 0, 1)); }`;

test("the tiles of random compute stages hold every texel", { timeout: 0 }, () => {
  const moment = momentOf(9, 7);
  for (let seed = FIRST_SEED; seed < FIRST_SEED + PROGRAMS; seed++) {
    const shader = shaderOf(wideShader(seed, "texels"), undefined, FILES);
    expect(falseClaims(shader, moment, randomRegions(moment, 4, seed)), `${seed}`).toEqual([]);
  }
});

test("a later frame that reads what the first one left has no tiles", () => {
  expect(() => new Prover(shaderOf(PRIMED), LATER)).toThrow(/reads what other/);
});

test("a pass that runs once is in every frame of a scene that keeps nothing", () => {
  const { shader } = prepare({ file: "toy.wgsl", text: PRIMED, settings: ["scene:keep=false"] });
  expect(new CpuRenderer(shader.program, shader.scene, LATER).render().pixels[0]).toBe(0.5);
});

test("a compute stage's width is blamed on its own text", () => {
  const text = `@group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, write>;
    @compute @workgroup_size(4, 4) fn main(@builtin(global_invocation_id) id: vec3u) {
      textureStore(picture, id.xy, vec4f(f32(id.x) / 8.0));
    }`;
  const { span } = new Prover(shaderOf(text), momentOf(8)).bound({
    x: 2,
    y: 2,
    width: 2,
    height: 2,
  }).blame;
  expect("f32(id.x) / 8.0").toContain(text.slice(span.start, span.end) || "nothing");
});

test("a builtin that is redefined is given as the reason for having no tiles", () => {
  const text = `fn quantizeToF16() {}\n${MAIN} textureStore(screen, id.xy, float4(1)); }`;
  expect(() => new Prover(shaderOf(text), momentOf(8))).toThrow(/redefines a name/);
});

test("a pass that runs once is checked in the first frame, whichever is shown", () => {
  const text = `#dispatch_once prime
    @compute @workgroup_size(4, 4) fn prime(@builtin(global_invocation_id) id: uint3) {
      _ = 1u / id.x;
    }
    ${MAIN}
      // @assert time.frame != 3u
      textureStore(screen, id.xy, float4(1));
    }`;
  const refuted = verdictsOf(shaderOf(text), LATER).flatMap((own) =>
    own.verdict === "refuted" ? [[own.kind, own.witness.isInFirstFrame]] : [],
  );
  expect(refuted).toEqual([
    ["divide-by-zero", true],
    ["assert", undefined],
  ]);
});

test("a witness of a scene that reads what it keeps is in the first frame", () => {
  const text = PRIMED.replace("textureStore", "\n// @assert level != 0.5\ntextureStore");
  expect(verdictsOf(shaderOf(text), LATER).find(({ kind }) => kind === "assert")).toMatchObject({
    witness: { isInFirstFrame: true },
  });
});

test.each([
  ["@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u)", ""],
  ["@compute @workgroup_size(80) fn main(@builtin(local_invocation_id) id: vec3u)", ""],
  ["@fragment fn main(@builtin(position) id: vec4f) -> @location(0) vec4f", "return id;"],
])("what another run's stopped loop wrote neither proves nor refutes: %s", (heading, end) => {
  const text = `// @set scene:dispatch = ${heading.includes("80") ? 1 : 80}
    @group(0) @binding(0) var<storage, read_write> total: u32;
    ${heading} {
      // @assert id.x < 99
      if id.x > 78 {
        // @assert total < 500
        // @assert total >= 1000
      }
      if id.x < 1 && id.y < 1 { for (var n = 0; n < 1000; n++) { total++; } }
      ${end}
    }`;
  const verdicts = verdictsOf(shaderOf(text, 100), momentOf(80, 1));
  expect(verdicts.filter(({ kind }) => kind === "assert").map(({ verdict }) => verdict)).toEqual([
    "proved",
    "unknown",
    "unknown",
  ]);
});
