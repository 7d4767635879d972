import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { casesFolder, lensJson, scratchFiles } from "../support/command-line";

const scratch = scratchFiles();

/** At 128 by 128: a pixel with the fault, its line and kind, and a pixel without it. */
const FAULTS = {
  "endless-loop.wgsl": ["40,3", 5, "loop-limit", "31,3"],
  "fresnel-overshoot.wgsl": ["4,0", 6, "domain", "0,0"],
  "index-overrun.wgsl": ["112,0", 9, "index", "111,0"],
  "remainder-sign.wgsl": ["19,0", 5, "assert", "20,0"],
  "vignette-pow.wgsl": ["63,100", 8, "domain", "64,64"],
  "zero-normal.wgsl": ["37,21", 4, "domain", "38,21"],
};
const SOUND_AT_DEFAULTS = ["equal-edges.wgsl", "sound.wgsl"];

async function hazardsAt(file: string, pixel: string, ...flags: string[]) {
  const place = ["--size", "128x128", "--pixel", pixel];
  const { hazards } = await lensJson("print", `faults/${file}`, ...place, ...flags);
  return hazards.map(({ line, kind }) => [line, kind]);
}

test("every fault case is listed here", () => {
  expect(readdirSync(join(casesFolder, "faults")).sort()).toEqual(
    [...Object.keys(FAULTS), ...SOUND_AT_DEFAULTS].sort(),
  );
});

test.each(Object.entries(FAULTS))(
  "print reports the hazard in %s, and only where it is",
  async (file, [bad, line, kind, good]) => {
    expect(await hazardsAt(file, bad)).toEqual([[line, kind]]);
    expect(await hazardsAt(file, good)).toEqual([]);
  },
);

test.each(SOUND_AT_DEFAULTS)("print reports none in %s", async (file) => {
  for (const pixel of ["0,0", "64,64", "127,20"]) expect(await hazardsAt(file, pixel)).toEqual([]);
});

test("the edges meet at the end of their slider", async () => {
  const hazards = await hazardsAt("equal-edges.wgsl", "5,5", "--set", "u.softness=0");
  expect(hazards).toEqual([[10, "domain"]]);
});

test("print warns if it may show what another invocation's stopped loop wrote", async () => {
  const file = scratch(
    "after.wgsl",
    `var<workgroup> total: u32;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
  if lane == 0 { while total < 100 { total++; } }
  workgroupBarrier();
  let seen = total; // @print
}`,
  );
  const asked = ["print", file, "--invocation", "1,0,0"];
  expect((await lensJson(...asked, "--loop-limit", "10")).diagnostics).toMatchObject([
    { severity: "warning", line: 2, message: expect.stringMatching(/in another invocation/) },
  ]);
  expect((await lensJson(...asked)).diagnostics).toEqual([]);
});
