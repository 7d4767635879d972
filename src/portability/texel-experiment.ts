import { Workgroups } from "../cpu/compute/workgroups";
import type { Setting } from "../cpu/stage";
import { fromWord } from "../ops/words";
import type { Texture } from "../scene/resources";
import type { ComputeScene, Pixel, Triple } from "../scene/scene";
import { textureSize } from "../scene/texels";
import { at, times } from "../text/lists";
import { channelGap } from "./difference";
import { ImaginedGpu } from "./imagined-gpu";
import type { Experiment } from "./search";
import { StrayStage } from "./stray-stage";

/** Runs the workgroup of the invocation that stored a texel. What other workgroups wrote is left out. */
export function texelExperiment(
  setting: Setting<ComputeScene>,
  picture: Texture,
  [x, y]: Pixel,
  invocation: Triple,
): Experiment {
  const { scene, moment } = setting;
  const gpu = new ImaginedGpu();
  const stage = new StrayStage(setting, scene.entry, gpu);
  const { code } = stage;
  const workgroups = new Workgroups(scene, moment);
  const { group, index: lane } = workgroups.locate(invocation);
  const batch = workgroups.batchOf(code, group);
  const memory = code.memories.findIndex(({ name }) => name === picture.name);
  const texel = y * textureSize(picture, moment).width + x;

  const run: Experiment["run"] = (tape) => {
    const { shading, writer } = stage.run(batch, lane, tape);
    const words = shading.wordsOf(memory);
    const values = times(4, (own) => fromWord(at(words, texel * 4 + own), picture.type.texel));
    const stored = writer?.stored.get(`${memory} ${texel}`);
    return { values, steps: stored ?? (tape ? values.map((value) => tape.step(value)) : []) };
  };
  return { gpu, run, gap: channelGap };
}
