import { tileData } from "../../src/headless/tile-data";
import { drawTiles } from "../../src/proof/picture";
import type { Offer, Saveable } from "../../src/protocol/saving";
import { colorFrame } from "../../src/values/coloring";
import { type Chunks, countsNpy, pictureNpy, valueNpy } from "../../src/values/npy";
import { hasCappedLoop, hasPicture, isOfLatestText, shrunkCaveats } from "../derived";
import { displayWord } from "../picture/display";
import type { Size } from "../picture/framing";
import { currentTiling } from "../proof/current";
import type { PanelState, Shot, Tiling } from "../state";
import { type ShownValue, shownValue } from "../values/current";
import { titleOf } from "../values/words";

const STOPPED = "A loop was stopped, so it may not be what the shader computes.";

/** Makes the files for what is on show now, or says why there is nothing to save. */
export function offerer(state: PanelState, what: Saveable): (() => Promise<Offer>) | string {
  const shot = state.shown?.shot;
  if (!shot || !hasPicture(shot.loaded.job.instrumented.scene))
    return "The preview has no picture.";
  const offering = (make: () => Promise<Offer>) => async (): Promise<Offer> => {
    const offer = await make();
    const caveats = [
      ...(isOfLatestText(state) ? [] : ["It is of an earlier text of the shader."]),
      ...(what === "proof" || shot.loaded.engine.name === "cpu"
        ? ["It is of the CPU engine's values."]
        : []),
      ...shrunkCaveats(shot).map((words) => `It was computed ${words}.`),
      ...offer.caveats,
    ];
    return { ...offer, caveats };
  };
  if (what === "picture") return offering(() => pictureOffer(shot, hasCappedLoop(state)));
  if (what === "value") {
    const value = shownValue(state);
    return value ? offering(() => valueOffer(value)) : "Show a print as the picture first.";
  }
  const tiling = currentTiling(state);
  if (!tiling) return "Show the proof first.";
  if (tiling.status === "running")
    return "The proof is still running. Wait for it, or cancel it to save what it has.";
  if (tiling.status === "refused" || tiling.status === "failed") return "Nothing has been proved.";
  return offering(() => proofOffer(tiling, state.view.tolerance));
}

async function pictureOffer({ loaded, moment }: Shot, isCapped: boolean): Promise<Offer> {
  const { width, height } = moment;
  const whole = { x: 0, y: 0, width, height };
  const pixels = await loaded.runner.colors(moment, whole, new AbortController().signal);
  if (!pixels) throw new Error("The picture could not be read.");
  const words = new Uint32Array(width * height);
  for (let index = 0; index < words.length; index++)
    words[index] = displayWord(pixels, index * 4, loaded.job.instrumented.scene.isLinear);
  return {
    formats: [await png(words.buffer, moment), await npy(pictureNpy(pixels, moment))],
    caveats: isCapped ? [STOPPED] : [],
  };
}

async function valueOffer(value: ShownValue): Promise<Offer> {
  const { frame, whole, view, scheme, statistics } = value;
  const isCount = view.pass === "count";
  const missing = isCount ? 0 : statistics.pixels - statistics.reached;
  return {
    suffix: titleOf(value),
    formats: [
      await png(colorFrame(frame, scheme).buffer, frame),
      await npy(isCount ? countsNpy(whole) : valueNpy(frame)),
    ],
    caveats: [
      ...(frame.cappedLoops.length > 0 ? [STOPPED] : []),
      ...(missing > 0 ? [`${missing} pixels have no value, and are zeros in a .npy.`] : []),
    ],
  };
}

async function proofOffer(
  { shot, tiles, status, provenShare }: Tiling,
  tolerance: number,
): Promise<Offer> {
  const [{ width, height }, { all, mayCapLoop }] = [shot.moment, tiles];
  const isFinished = status === "done";
  const json = {
    width,
    height,
    tolerance,
    isFinished,
    provenShare,
    mayCapLoop,
    tiles: all.map(tileData),
  };
  return {
    suffix: "proof",
    formats: [
      await png(drawTiles(all, width, height).slice().buffer, shot.moment),
      { extension: "json", bytes: new TextEncoder().encode(JSON.stringify(json)) },
    ],
    caveats: [
      ...(isFinished ? [] : ["The proof was cancelled before it ended."]),
      ...(mayCapLoop ? ["A loop may have been stopped."] : []),
    ],
  };
}

/** Every pixel must be opaque or all zeros, since a canvas holds colours multiplied by alpha. */
async function png(rgba: ArrayBuffer, { width, height }: Size): Promise<Offer["formats"][number]> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return { extension: "png", bytes: await bytesOf(await canvas.convertToBlob()) };
}

async function npy(chunks: Chunks): Promise<Offer["formats"][number]> {
  return { extension: "npy", bytes: await bytesOf(new Blob(chunks)) };
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}
