import { vec4d } from "wgpu-matrix";
import { expect, test } from "vitest";
import { type Clip, placeOnPicture } from "../../src/report/vertices";
import { DEFAULT_CAMERA, MAX_PITCH, cameraMatrices } from "../../src/scene/camera";
import type { Camera } from "../../src/scene/scene";
import { type Mark, labelAnchor, markAt } from "../../webview/picture/marks";
import { dollied, orbited, trucked } from "../../webview/picture/orbit";

function seen(camera: Camera, point: readonly number[], width = 300, height = 200) {
  const { viewProjection } = cameraMatrices(camera, width / height);
  const clip = [...vec4d.transformMat4([...point, 1], viewProjection)];
  return placeOnPicture(clip as unknown as Clip, { width, height })!;
}

test.each([
  [300, 200],
  [200, 300],
])("panning keeps the target under the pointer in a picture of %i by %i", (width, height) => {
  const camera: Camera = { yaw: 2.2, pitch: -0.7, distance: 3, target: [1, 2, 3] };
  const [x, y] = seen(trucked(camera, [30 / 200, -50 / 200]), camera.target, width, height);
  expect([x - width / 2, y - height / 2]).toEqual([expect.closeTo(30), expect.closeTo(-50)]);
});

test("the near side follows the pointer, and the camera stops short of the pole", () => {
  const front: Camera = { ...DEFAULT_CAMERA, yaw: 0, pitch: 0 };
  const [x, y] = seen(orbited(front, [0.1, 0.1]), [0, 0, 1]);
  expect([x > 155, y > 105]).toEqual([true, true]);
  expect([9, -9].map((down) => orbited(front, [0, down]).pitch)).toEqual([MAX_PITCH, -MAX_PITCH]);
});

test("no amount of dollying loses the target", () => {
  for (const factor of [0, 0.5, Infinity]) {
    const [x, y] = seen(dollied(DEFAULT_CAMERA, factor), [0, 0, 0]);
    expect([x, y]).toEqual([expect.closeTo(150), expect.closeTo(100)]);
  }
});

test("the pointer finds the nearest mark within reach", () => {
  const marks = [10, 16, 16].map((x, row): Mark => {
    return { row, name: "", point: [x, 0], seenAt: [x, 0], isOutside: false };
  });
  expect([12, 14, 30].map((x) => markAt(marks, [x, 0], 1)?.row)).toEqual([0, 1, undefined]);
  expect(markAt(marks, [30, 0], 2)?.row).toBe(1);
});

test("the digits keep off a small triangle, and stay by the pixel in a large one", () => {
  const pixel = { x: 50, y: 50, width: 1, height: 1 };
  const corners = (reach: number) =>
    [40, 50, reach].map((x, row): Mark => {
      return { row, name: "", point: [x, 60], seenAt: [x, 60], isOutside: false };
    });
  expect(labelAnchor(pixel, corners(70), 1)).toEqual({ x: 28, y: 48, width: 42, height: 12 });
  expect([corners(400), []].map((marks) => labelAnchor(pixel, marks, 1))).toEqual([pixel, pixel]);
});
