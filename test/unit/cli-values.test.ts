import { readFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { loadShader } from "../../src/api/main";
import { RAMPS, channelsOf } from "../../src/values/palettes";
import { lens, lensJson, scratchFiles } from "../support/command-line";
import { MARCHING, expectStatisticsOfNpy } from "../support/value-command";

const path = scratchFiles();
const shader = path("marching.wgsl", MARCHING);

test.each([
  ["5:v", "<f4", [22, 36, 2]],
  ["6", "<u4", [22, 36]],
  ["6:-i32(k) - i32(p.y)", "<i4", [22, 36]],
  ["6:p.xyy > vec3f(9)", "|b1", [22, 36, 3]],
])(
  "the statistics of %s are those of its .npy, in %s",
  async (value, dtype, shape) => {
    expect(await expectStatisticsOfNpy(path, 2, shader, "--value", value)).toMatchObject({
      dtype,
      shape,
    });
  },
  60_000,
);

test("an f16 is written as one", async () => {
  const halves = path("halves.wgsl", `enable f16; ${MARCHING}`);
  const { dtype, values } = await expectStatisticsOfNpy(
    path,
    1,
    halves,
    "--value",
    "2:f16(p.x) / 3",
  );
  expect([dtype, values[0]]).toEqual(["<f2", 0.1666259765625]);
});

test("a .png has the value's colours, and the text its statistics", async () => {
  const flags = ["--size", "4x2", "--value", "2", "--part", "[1]", "--map", "squeeze"];
  const [part, ramp] = await Promise.all([
    lens("render", shader, ...flags, "-o", path("part.png")),
    lens(
      "render",
      shader,
      "--size",
      "4x2",
      "--value",
      "2:p.x",
      "--range",
      "0.5,2.5",
      "-o",
      path("x.png"),
    ),
  ]);
  expect(
    part.stdout
      .split("\n")
      .slice(0, 5)
      .map((line) => line.trim().replace(/ +/g, " ")),
  ).toEqual([
    `${shader}:2: turn[1] (vec2f) on the CPU`,
    "8 of 8 pixels have a value: 0 not reached, 0 not drawn.",
    "minimum maximum mean NaN +Inf -Inf",
    "x -1.5 at 0,1 -0.5 at 0,0 -1 0 0 0",
    "y -3.5 at 3,0 -0.5 at 0,0 -2 0 0 0",
  ]);
  expect(ramp.stdout).toContain("in the perceptual map from 0.5 to 2.5");
  const { data } = decode(readFileSync(path("x.png")));
  expect([...data.subarray(0, 3)]).toEqual(channelsOf(RAMPS.perceptual[0]));
  expect([...data.subarray(8, 11)]).toEqual(channelsOf(RAMPS.perceptual.at(-1)));
});

test.each([
  ["--value 2", "Choose a part from [0], [1]."],
  ["--value 2:p.x,p.y", "That names 2 values"],
  ["--value 2:nothing", "nothing"],
  ["--value 6 --range 0,1", "The categories map has no range"],
  ["--pass 2", "--pass needs --value"],
])(
  "render %s is refused",
  async (flags, words) => {
    const { status, diagnostics } = await lensJson(
      "render",
      shader,
      "--size",
      "4x4",
      ...flags.split(" "),
      "-o",
      path("no.png"),
    );
    expect([status, diagnostics.at(-1).message]).toEqual([2, expect.stringContaining(words)]);
  },
  60_000,
);

test("the API gives a value at every pixel, in its own type", async () => {
  const loaded = loadShader(MARCHING, { size: [4, 2] });
  const { values, passes, statistics, type } = await loaded.renderValue({ line: 6, pass: 2 });
  expect([type, [...passes]]).toEqual(["u32", [0, 0, 1, 2, 0, 0, 1, 2]]);
  expect(values).toEqual(Uint32Array.of(0, 0, 0, 0xffffffff, 0, 0, 0, 0xfffffffd));
  expect(statistics).toMatchObject({ reached: 2, components: [{ finite: { mean: 0xfffffffe } }] });
  await expect(loaded.renderValue({ line: 6, pass: 0 })).rejects.toThrow(
    "`pass` takes a whole number from 1",
  );
  await expect(loaded.renderValue({ line: 60 })).rejects.toThrow("There is no line 60");
});
