import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { placeLabel } from "../../src/digits/label";
import { paintLabel } from "../../src/digits/paint";
import { LabelPass } from "../../src/gpu/label-pass";
import { readLabel } from "../support/read-label";

const [WIDTH, HEIGHT] = [701, 333];
const FORMATS = ["rgba8unorm", "bgra8unorm", "rgba32float"];
const CORNERS = [0, WIDTH - 1].flatMap((x) => [0, HEIGHT - 1].map((y) => [x, y]));

const name = (text) => ({ text, role: "name" });
const plain = (text) => ({ text, role: "plain" });
const float = (x) => ({ bits: new Uint32Array(Float32Array.of(x).buffer)[0], kind: "f32" });
const spaced = (...words) => words.flatMap((word) => [word, plain(" ")]);

const LABEL = [
  [name("uv"), plain(" = ("), float(0.1), plain(", "), float(-1.5e-7), plain(")")],
  spaced(...[NaN, -Infinity, -0, 16777216].map(float)),
  spaced({ bits: 2 ** 31, kind: "i32" }, { bits: 1, kind: "bool" }, { bits: 0, kind: "bool" }),
  [name("surfaceNormal_world"), plain(" not reached")],
  spaced({ bits: 0xdeadbeef, kind: "hex" }, { ...float(Math.PI), precision: 3 }),
  [{ bits: 0x80010003, kind: "binary" }],
];
const ROWS = [
  "uv = (0.1, -1.5e-7)",
  "NaN -Inf -0 16777216",
  "-2147483648 true false",
  "surfaceNormal_world not reached",
  "0xDEADBEEF 3.14",
  "0b10000000000000010000000000000011",
];

const picture = (byteAt) => Uint8Array.from({ length: WIDTH * HEIGHT * 4 }, (_, i) => byteAt(i));
const BACKGROUNDS = {
  black: picture(() => 0),
  white: picture(() => 255),
  noise: picture((i) => Math.imul(Math.imul(i, 0x9e3779b1) ^ (i >> 3), 0x85ebca6b) >>> 24),
};

let device;
const passes = {};
beforeAll(async () => {
  device = await (await requestDawnAdapter()).requestDevice();
  for (const format of FORMATS) passes[format] = await LabelPass.create(device, format);
});
afterAll(() => {
  for (const pass of Object.values(passes)) pass.destroy();
  device.destroy();
});

const place = (label, anchor, scale) =>
  placeLabel(label, { anchor, anchorSize: 1, target: [WIDTH, HEIGHT], scale });

/** Draws labels in one pass over `texels`, which are laid out as `format` says. */
async function draw(labels, texels, format = "rgba8unorm") {
  device.pushErrorScope("validation");
  const size = [WIDTH, HEIGHT];
  const { RENDER_ATTACHMENT, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | COPY_SRC | COPY_DST;
  const texture = device.createTexture({ size, format, usage });
  const rowBytes = texels.byteLength / HEIGHT;
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const buffer = device.createBuffer({
    size: bytesPerRow * HEIGHT,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  device.queue.writeTexture({ texture }, texels, { bytesPerRow: rowBytes }, size);

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: "load", storeOp: "store" }],
  });
  for (const placed of labels) passes[format].draw(pass, placed, size);
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, size);
  device.queue.submit([encoder.finish()]);
  expect((await device.popErrorScope())?.message).toBeUndefined();

  await buffer.mapAsync(GPUMapMode.READ);
  const padded = new Uint8Array(buffer.getMappedRange());
  const bytes = new Uint8Array(texels.byteLength);
  for (let y = 0; y < HEIGHT; y++) {
    bytes.set(padded.subarray(y * bytesPerRow, y * bytesPerRow + rowBytes), y * rowBytes);
  }
  buffer.destroy();
  texture.destroy();
  return bytes;
}

function paint(labels, texels, format = "rgba8unorm") {
  const painted = texels.slice();
  for (const placed of labels) {
    paintLabel(placed, (x, y, [r, g, b]) => {
      const texel = format === "bgra8unorm" ? [b, g, r, 1] : [r, g, b, 1];
      const stored = format === "rgba32float" ? texel : texel.map((c) => Math.round(c * 255));
      painted.set(stored, (y * WIDTH + x) * 4);
    });
  }
  return new Uint8Array(painted.buffer);
}

const isSame = (a, b) => Buffer.compare(a, b) === 0;

test.each(Object.keys(BACKGROUNDS))("a label on %s reads back in each corner", async (key) => {
  for (const scale of [1, 2, 3, 5]) {
    for (const corner of CORNERS) {
      const placed = place(LABEL, corner, scale);
      expect(placed.scale).toBe(scale);
      expect(readLabel(await draw([placed], BACKGROUNDS[key]), WIDTH, HEIGHT)).toEqual(ROWS);
    }
  }
});

test.each(FORMATS)("on %s, the drawn and the painted label are identical", async (format) => {
  const { noise } = BACKGROUNDS;
  const texels = format === "rgba32float" ? Float32Array.from(noise, (byte) => byte / 9) : noise;
  const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));
  const label = [...LABEL, [name(ascii)], [float(-0.0000100000025), float(1e-45)]];
  for (const scale of [1, 2]) {
    const labels = [place(label, [333, 77], scale), place(LABEL, [700, 332], scale + 2)];
    expect(isSame(await draw(labels, texels, format), paint(labels, texels, format))).toBe(true);
  }
});

test("pixels outside the label are untouched", async () => {
  const placed = place(LABEL, [101, 57], 3);
  const drawn = await draw([placed], BACKGROUNDS.noise);
  for (let y = placed.y; y < placed.y + placed.height; y++) {
    const start = (y * WIDTH + placed.x) * 4;
    drawn.set(BACKGROUNDS.noise.subarray(start, start + placed.width * 4), start);
  }
  expect(isSame(drawn, BACKGROUNDS.noise)).toBe(true);
});

test("an empty label draws nothing", async () => {
  const drawn = await draw([place([], [5, 5], 2)], BACKGROUNDS.noise);
  expect(isSame(drawn, BACKGROUNDS.noise)).toBe(true);
  expect(readLabel(drawn, WIDTH, HEIGHT)).toEqual([]);
});

test("the digits come from the bits that the GPU is given", async () => {
  const placed = place([[float(1.25)]], [5, 5], 2);
  placed.words[0].bits = float(7.75).bits;
  expect(readLabel(await draw([placed], BACKGROUNDS.black), WIDTH, HEIGHT)).toEqual(["7.75"]);
});

test("16 labels share a submit, and later frames allocate nothing", async () => {
  const labels = Array.from({ length: 16 }, (_, i) => {
    const rows = Array.from({ length: 2 * i + 1 }, (_, row) => spaced(float(i), float(row)));
    return place(rows, [i * 40, 0], 1);
  });
  const painted = paint(labels, BACKGROUNDS.black);
  expect(isSame(await draw(labels, BACKGROUNDS.black), painted)).toBe(true);

  const createBuffer = vi.spyOn(device, "createBuffer");
  for (let frame = 0; frame < 10; frame++) {
    expect(isSame(await draw(labels, BACKGROUNDS.black), painted)).toBe(true);
  }
  const usages = createBuffer.mock.calls.map(([descriptor]) => descriptor.usage);
  expect(usages.filter((usage) => usage & GPUBufferUsage.VERTEX)).toEqual([]);
});
