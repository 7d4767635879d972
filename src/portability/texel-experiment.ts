import { Dispatch } from "../cpu/compute/dispatch";
import type { Batch } from "../cpu/shading";
import type { Setting } from "../cpu/stage";
import { fromWord } from "../ops/words";
import { workgroupCounts } from "../scene/dispatch";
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
  const [stage, dispatch] = [new StrayStage(setting, scene.entry, gpu), new Dispatch(setting)];
  const { code } = stage;
  const size = scene.workgroupSize;
  const indexIn = (counts: Triple, along: (id: number, side: number) => number): number =>
    counts.reduceRight(
      (index, count, axis) => index * count + along(at(invocation, axis), at(size, axis)),
      0,
    );
  const group = indexIn(workgroupCounts(scene, moment), (id, side) => Math.floor(id / side));
  const lane = indexIn(size, (id, side) => id % side);
  const batches: Batch[] = [];
  const collector = { capped: new Set<number>(), wordsOf: () => new Uint32Array() };
  dispatch.run({ code, shading: { ...collector, shade: (own) => batches.push(own) } }, group);
  const batch = at(batches, 0);
  const memory = code.memories.findIndex(({ name }) => name === picture.name);
  const texel = y * textureSize(picture, moment).width + x;

  const run: Experiment["run"] = (tape) => {
    const { shading, taper } = stage.run(batch, lane, tape);
    const words = shading.wordsOf(memory);
    const values = times(4, (own) => fromWord(at(words, texel * 4 + own), picture.type.texel));
    const stored = taper?.stored.get(`${memory} ${texel}`);
    return { values, steps: stored ?? (tape ? values.map((value) => tape.step(value)) : []) };
  };
  return { gpu, run, gap: channelGap };
}
