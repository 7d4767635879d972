import { expect, test } from "vitest";
import type { Pixel } from "../../src/scene/scene";
import { pinnedPixel } from "../../webview/derived";
import { fromWhole, shrunkMoment, toWhole } from "../../webview/picture/shrinking";
import type { PanelState } from "../../webview/state";

const WHOLE = { width: 1920, height: 1080, time: 0 };

test("the pin and the mouse keep their place in a smaller picture", () => {
  const middle: Pixel = [960, 540];
  const small = shrunkMoment({ ...WHOLE, mouse: middle }, 192);
  const state = { view: { pinned: middle } } as unknown as PanelState;
  expect(small.mouse).toEqual([96, 54]);
  expect(pinnedPixel(state, small)).toEqual([96, 54]);
  expect(pinnedPixel(state, shrunkMoment(small, 64))).toEqual([32, 18]);
  expect(pinnedPixel(state, WHOLE)).toEqual(middle);
});

test.each([13, 257, 1919])("a pixel that is pinned at side %i is the one that is read", (side) => {
  const small = shrunkMoment(WHOLE, side);
  const pixels = Array.from({ length: side }, (_, x): Pixel => [x, x % small.height]);
  expect(pixels.map((pixel) => fromWhole(toWhole(pixel, small), small))).toEqual(pixels);
});
