import { expect, test } from "vitest";
import { Workgroups } from "../../src/cpu/compute/workgroups";
import { referenceBackend } from "../../src/cpu/evaluator/reference";
import { markedCode } from "../../src/cpu/marks";
import { resultOf } from "../../src/cpu/shading";
import { plainSetting, stageRunning } from "../../src/cpu/stage";
import { MARKS } from "../../src/ir/variants/hazard-marks";
import type { ComputeScene } from "../../src/scene/scene";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";
import { shaderOf } from "../support/backends";

const MOMENT = { width: 8, height: 8, time: 0 };

test.each([
  ["the reference evaluator", referenceBackend],
  ["compiled code", compiledBackend],
])("%s gives each invocation's hazard mark after a barrier", (_, backend) => {
  const { program, scene } = shaderOf(`
    var<workgroup> cells: array<u32, 6>;
    @compute @workgroup_size(6) fn main(@builtin(local_invocation_index) i: u32) {
      cells[i] = i;
      workgroupBarrier();
      _ = 1u / cells[5 - i];
    }`);
  const setting = plainSetting(program, scene, MOMENT, { backend });
  const code = markedCode(setting, () => false);
  const batch = new Workgroups(scene as ComputeScene, MOMENT).batchOf(code, 0);
  stageRunning(setting, code).shading.shade(batch);
  const { none, certain } = MARKS;
  const marks = times(6, (index) => resultOf(batch, 1, index, 0));
  expect(marks).toEqual([none, none, none, none, none, certain]);
});
