import type { Tile } from "../../src/proof/bound";
import { Prover } from "../../src/proof/prover";
import { type TilingStep, tilePicture } from "../../src/proof/tiling";
import type { BoundedRegion, InputOf } from "../../src/protocol/worker";
import type { Shader } from "../../src/shader/prepare";
import { Pace, type Steps } from "./steps";

/** Times the number of workers, so that the page hears no more often from many than from one. */
const BATCH_MS = 150;

export function* tile(
  shader: Shader,
  { moment, tolerance, part }: InputOf<"tile">,
): Steps<TilingStep> {
  const pace = new Pace();
  let batch: Tile[] = [];
  let provenShare = 0;
  for (const step of tilePicture(new Prover(shader, moment), moment, tolerance, part)) {
    batch.push(...step.settled);
    ({ provenShare } = step);
    if (pace.isDue(BATCH_MS * part.count)) {
      yield { ...step, settled: batch };
      batch = [];
    } else yield;
  }
  yield { settled: batch, provenShare, progress: 1 };
}

export function* bound(
  shader: Shader,
  { moment, regions }: InputOf<"bound">,
): Steps<BoundedRegion> {
  const prover = new Prover(shader, moment);
  for (const region of regions) yield { region, ...prover.bound(region) };
}
