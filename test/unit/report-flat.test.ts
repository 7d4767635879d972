import { expect, test } from "vitest";
import { flatPictureNote, isFlat } from "../../src/report/flat";
import { inFragment } from "../support/marked-text";
import { MOMENT, shaderOf } from "../support/observe";

test.each([
  [[2, 0.5, 0, 1, 0, 0, 0, 0, 7, 0.5, NaN, 1], true],
  [[1, 0.5, 0, 1, 0, 0, 0, 1], false],
])("the pixels %j are flat: %s", (pixels, flat) => {
  expect(isFlat(Float32Array.from(pixels))).toBe(flat);
});

test.each([
  ["let offset = vec2(640.0, 480.0); _ = offset;", undefined],
  [
    "let iResolution = vec2(640.0, 480.0); _ = iResolution;",
    "The shader assumes a size of 640x480.",
  ],
  ["_ = gain;", "These are only guesses, and can be set: gain."],
])("a flat picture from %s says what it lacks", (body, reason) => {
  const { scene } = shaderOf(`@group(0) @binding(0) var<uniform> gain: f32; ${inFragment(body)}`);
  expect(flatPictureNote(scene, MOMENT)).toBe(
    reason && `The picture has no more than one colour. ${reason}`,
  );
});
