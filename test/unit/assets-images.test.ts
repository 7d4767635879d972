import { crc32, deflateSync } from "node:zlib";
import jpeg from "jpeg-js";
import { expect, test } from "vitest";
import { decodeImage } from "../../src/assets/images";
import { times } from "../../src/text/lists";
import { filesOf } from "../support/files";

const [GREY, RGB, INDEXED, GREY_ALPHA, RGBA] = [0, 2, 3, 4, 6];
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** Each pass's first column and row, and its steps. */
const ADAM7 = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"];
const SIZES = [
  [1, 1],
  [3, 2],
  [13, 9],
];

const word = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
function chunk(type: string, data: Iterable<number>) {
  const body = Uint8Array.of(...Buffer.from(type), ...data);
  return [...word(body.length - 4), ...body, ...word(crc32(body))];
}

const samplesAt = ({ type, depth }, x: number, y: number) =>
  times(CHANNELS[type], (channel) => (x * 4099 + y * 771 + x * y + channel * 91) % 2 ** depth);
const paletteColor = (index: number) => [index, 255 - index, 7];

/** Its transparent colour is that of its first texel. */
function pngOf(form, width: number, height: number, extra: number[] = []) {
  const { type, depth, isInterlaced } = form;
  const rows = (isInterlaced ? ADAM7 : ["0011"]).flatMap((pass) => {
    const [left, top, across, down] = Array.from(pass, Number);
    const xs = times(Math.ceil((width - left) / across), (i) => left + i * across);
    return times(xs.length && Math.ceil((height - top) / down), (row) => {
      const samples = xs.flatMap((x) => samplesAt(form, x, top + row * down));
      const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("");
      return [0, ...bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "0"), 2))];
    }).flat();
  });
  const key = samplesAt(form, 0, 0).flatMap((sample) => word(sample).slice(2));
  return [
    ...Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...chunk("IHDR", [...word(width), ...word(height), depth, type, 0, 0, Number(isInterlaced)]),
    ...extra,
    ...(type === INDEXED ? chunk("PLTE", times(2 ** depth, paletteColor).flat()) : []),
    ...(type <= INDEXED ? chunk("tRNS", type === INDEXED ? [0] : key) : []),
    ...chunk("IDAT", deflateSync(Uint8Array.from(rows))),
    ...chunk("IEND", []),
  ];
}

function texelAt(form, x: number, y: number) {
  const { type, depth } = form;
  const samples = samplesAt(form, x, y);
  const alpha = samples.join() === samplesAt(form, 0, 0).join() ? 0 : 255;
  if (type === INDEXED) return [...paletteColor(samples[0]), alpha];
  const bytes = samples.map((own) => (depth === 16 ? own >> 8 : (own * 255) / (2 ** depth - 1)));
  return [...(bytes.length < 3 ? [bytes[0], bytes[0]] : []), ...bytes, alpha].slice(0, 4);
}

const decode = (bytes: number[]) => decodeImage(filesOf({ image: bytes }).image);

const FORMS = [
  ...[1, 2, 4, 8, 16].map((depth) => ({ type: GREY, depth })),
  ...[1, 2, 4, 8].map((depth) => ({ type: INDEXED, depth })),
  ...[RGB, GREY_ALPHA, RGBA].flatMap((type) => [8, 16].map((depth) => ({ type, depth }))),
].flatMap((form) => [false, true].map((isInterlaced) => ({ ...form, isInterlaced })));

test.each(FORMS)("a PNG of type $type, $depth bits, interlaced: $isInterlaced", (form) => {
  for (const [width, height] of SIZES) {
    const read = () => [...decode(pngOf(form, width, height)).rgba];
    const texels = times(height, (y) => times(width, (x) => texelAt(form, x, y)));
    if (form.depth === 1 && form.isInterlaced) expect(read).toThrow("Save it uninterlaced.");
    else expect(read()).toEqual(texels.flat(2));
  }
});

test("a PNG that is cut short anywhere is refused", () => {
  const text = chunk("tEXt", Buffer.from("Software\0Paint"));
  const whole = pngOf({ type: RGB, depth: 8, isInterlaced: false }, 3, 2, text);
  expect(decode(whole).width).toBe(3);
  for (const length of whole.keys())
    expect(() => decode(whole.slice(0, length))).toThrow("not a whole PNG or JPEG");
});

test("a JPEG's channels are taken as they are if its Adobe segment says so", () => {
  const data = Buffer.alloc(256, Uint8Array.of(90, 90, 90, 255));
  const [first, second, ...rest] = jpeg.encode({ width: 8, height: 8, data }, 100).data;
  const firstTexel = (transform: number) => {
    const segment = [0xff, 0xee, 0, 14, ...Buffer.from("Adobe"), 0, 100, 0, 0, 0, 0, transform];
    return [...decode([first, second, ...segment, ...rest]).rgba.subarray(0, 3)];
  };
  expect([1, 0].map(firstTexel)).toEqual([
    [90, 90, 90],
    [90, 128, 128],
  ]);
});
