import { afterAll, beforeAll, expect, test } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { formatBits } from "../../src/digits/format";
import { FONT_WGSL, FORMAT_WGSL, KIND_CODES, TEXT_CAPACITY } from "../../src/digits/wgsl";

const PRECISIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

const HARNESS = `
  struct Slot { value: vec4u, size: u32 }
  @group(0) @binding(0) var<storage, read_write> slots: array<Slot>;
  @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&slots) { return; }
    let job = slots[id.x].value;
    var text = lens_format(job.x, job.y, job.z);
    if job.y >= ${KIND_CODES.hex} {
      text = lens_format_bits(job.x, select(1u, 4u, job.y == ${KIND_CODES.hex}), job.z, job.w);
    }
    var count = 0u;
    while lens_text_code(text, count) != 0u { count++; }
    slots[id.x] = Slot(text, count);
  }`;
const SLOT_BYTES = 32;

let device, pipeline;
beforeAll(async () => {
  device = await (await requestDawnAdapter()).requestDevice();
  const module = device.createShaderModule({ code: FORMAT_WGSL + HARNESS });
  pipeline = await device.createComputePipelineAsync({ layout: "auto", compute: { module } });
});
afterAll(() => device.destroy());

const bitsOf = (x) => new Uint32Array(Float32Array.of(x).buffer)[0];
const floatOf = (bits) => new Float32Array(Uint32Array.of(bits).buffer)[0];
const withNeighbours = (bits) => [bits - 1, bits, bits + 1].map((near) => near >>> 0);
const range = (length) => Array.from({ length }, (_, index) => index);

function seededBits(count) {
  let state = 0x2545f491;
  return range(count).map(() => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state >>> 0;
  });
}

async function formatOnGpu(patterns, kind, precision, start = 0) {
  const size = patterns.length * SLOT_BYTES;
  const jobs = new Uint32Array(size / 4);
  patterns.forEach((bits, i) => jobs.set([bits, KIND_CODES[kind], precision, start], i * 8));
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const buffer = device.createBuffer({ size, usage: STORAGE | COPY_SRC | COPY_DST });
  const readback = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
  device.queue.writeBuffer(buffer, 0, jobs);

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  const entries = [{ binding: 0, resource: { buffer } }];
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(Math.ceil(patterns.length / 64));
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, readback, 0, size);
  device.queue.submit([encoder.finish()]);

  await readback.mapAsync(GPUMapMode.READ);
  const bytes = Buffer.from(readback.getMappedRange().slice(0));
  buffer.destroy();
  readback.destroy();
  return patterns.map((_, i) => {
    const start = i * SLOT_BYTES;
    return bytes.toString("latin1", start, start + bytes[start + 16]);
  });
}

/** Moves the point in toPrecision's own text, and so shares no steps with either formatter. */
function expectedText(x, precision) {
  if (Number.isNaN(x)) return "NaN";
  if (x < 0 || Object.is(x, -0)) return `-${expectedText(-x, precision)}`;
  if (x === 0) return "0";
  if (x === Infinity) return "Inf";
  const [, whole, fraction = "", power = "0"] = /^(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(
    x.toPrecision(precision),
  );
  const exponent = Number(power) + whole.length - 1 - (whole + fraction).search(/[1-9]/);
  const digits = (whole + fraction).replace(/^0+|0+$/g, "");
  const pointAt = (index) =>
    digits.length > index
      ? `${digits.slice(0, index)}.${digits.slice(index)}`
      : digits.padEnd(index, "0");
  if (exponent < -5 || exponent >= 9) return `${pointAt(1)}e${exponent}`;
  return exponent < 0 ? `0.${"0".repeat(-exponent - 1)}${digits}` : pointAt(exponent + 1);
}

async function checkFloats(patterns) {
  for (const precision of PRECISIONS) {
    const texts = await formatOnGpu(patterns, "f32", precision);
    const wrong = patterns.flatMap((bits, index) => {
      const expected = expectedText(floatOf(bits), precision);
      const [gpu, host] = [texts[index], formatBits(bits, "f32", precision)];
      return gpu === expected && host === expected ? [] : { bits, precision, expected, gpu, host };
    });
    expect(wrong.slice(0, 5)).toEqual([]);
  }
}

test("100,000 bit patterns at every precision", () => checkFloats(seededBits(100_000)));

test("zeros, subnormals, infinities, NaNs and both ends of every binade", () =>
  checkFloats([...range(512).flatMap((top) => withNeighbours(top << 23)), ...range(2000)]));

test("powers of ten, and nines that carry into them", () => {
  const mantissas = ["1", ...PRECISIONS.map((count) => `0.${"9".repeat(count)}5`)];
  const values = range(84).flatMap((i) => mantissas.map((digits) => `${digits}e${i - 45}`));
  return checkFloats(values.map(Number).map(bitsOf).flatMap(withNeighbours));
});

test("exact ties, and the floats on either side", () => {
  // Each of these ends in a 5, so it is a tie at one digit fewer than it has.
  const odd = range(400).map((i) => 2 * i + 1);
  const fractions = range(13).flatMap((shift) => odd.map((n) => n / 2 ** (shift + 1)));
  const integers = range(8).flatMap((zeros) => odd.map((n) => -5 * n * 10 ** zeros));
  return checkFloats([...fractions, ...integers].map(bitsOf).flatMap(withNeighbours));
});

test.each([
  ["u32", (bits) => String(bits)],
  ["i32", (bits) => String(bits < 2 ** 31 ? bits : bits - 2 ** 32)],
  ["bool", (bits) => (bits ? "true" : "false")],
])("%s values print in full, whatever the precision", async (kind, expected) => {
  const edges = [0, 2 ** 31, ...range(10).map((zeros) => 10 ** zeros)].flatMap(withNeighbours);
  const patterns = [...edges, ...seededBits(100_000)];
  const texts = await formatOnGpu(patterns, kind, 3);
  const wrong = patterns.filter(
    (bits, index) => texts[index] !== expected(bits) || formatBits(bits, kind) !== expected(bits),
  );
  expect(wrong.slice(0, 5)).toEqual([]);
});

test.each([
  ["hex", 8, 32],
  ["hex", 4, 16],
  ["binary", 32, 32],
  ["binary", 16, 16],
])("100,000 bit patterns in %s with %i digits", async (kind, digits, width) => {
  const edges = [0, ...range(32).map((bit) => 2 ** bit)].flatMap(withNeighbours);
  const patterns = [...edges, ...seededBits(100_000)];
  const pieces = [];
  for (let start = 0; start < digits + 2; start += TEXT_CAPACITY)
    pieces.push(await formatOnGpu(patterns, kind, digits, start));
  // JavaScript's own parser must read each text back as the same bits.
  const wrong = patterns.filter((bits, index) => {
    const text = pieces.map((texts) => texts[index]).join("");
    const isRight = text.length === digits + 2 && Number(text) === bits % 2 ** width;
    return !isRight || text !== formatBits(bits, kind, digits);
  });
  expect(wrong.slice(0, 5)).toEqual([]);
});

test("the font and the formatter compile beside a shader that shadows builtins", async () => {
  const builtins = ["min", "max", "abs", "clamp", "select", "bitcast", "extractBits", "vec4u"];
  const shadows = builtins.map((builtin) => `fn ${builtin}() {}\n`).join("");
  const module = device.createShaderModule({ code: shadows + FONT_WGSL + FORMAT_WGSL });
  expect([...(await module.getCompilationInfo()).messages]).toEqual([]);
});
