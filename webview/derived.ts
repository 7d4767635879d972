import { isVertexPrint } from "../src/report/vertices";
import { invocationCounts } from "../src/scene/dispatch";
import type { Geometry, InvocationId, Moment, Pixel, Scene } from "../src/scene/scene";
import { idIn, turnOf } from "../src/scene/turns";
import { type Topic, follows } from "../src/scene/values";
import { clampPixel, fittingSize, type Size } from "./picture/framing";
import { fromWhole, shrunkMoment } from "./picture/shrinking";
import type { Choice, Loaded, PanelState, Shot } from "./state";

/** With no picture there is no pane to fit. This is the command line's size too. */
export const UNFITTED_SIZE: Size = { width: 512, height: 512 };

export function sceneOf({ loaded }: PanelState): Scene | undefined {
  return loaded?.job.instrumented.scene;
}

export function hasPicture(scene: Scene): boolean {
  return scene.kind === "draw" || scene.picture !== undefined;
}

export function isPictureless(state: PanelState): boolean {
  const scene = sceneOf(state);
  return scene !== undefined && !hasPicture(scene);
}

/** The geometry, if any print is in its vertex code. */
export function tabledGeometry({ job }: Loaded): Geometry | undefined {
  const { scene, prints } = job.instrumented;
  return scene.kind === "draw" && prints.some(isVertexPrint) ? scene.geometry : undefined;
}

/** With the inputs as the panel has rebound them. */
export function isFollowed({ loaded, view }: PanelState, topic: Topic): boolean {
  return loaded !== undefined && follows(loaded.job.instrumented.scene, topic, view.values);
}

export function followsTime(state: PanelState): boolean {
  return isFollowed(state, "clock");
}

/** Whether one frame can differ from the one before. */
export function canPlay(state: PanelState): boolean {
  return followsTime(state) || sceneOf(state)?.keeps === true;
}

export function isAnimating(state: PanelState): boolean {
  return state.view.playing && canPlay(state);
}

/** Whether the picture is an earlier one, because the one that is wanted cannot be drawn. */
export function isStale(state: PanelState): boolean {
  const { shown, problem, fault } = state;
  return shown !== undefined && (problem !== undefined || (fault !== undefined && isBehind(state)));
}

/** Whether the picture is an earlier one, because the one that is wanted is still being drawn. */
export function isUpdating(state: PanelState): boolean {
  return state.fault === undefined && isBehind(state);
}

/** Whether the picture is of the text that the editor has now. */
export function isOfLatestText({ shown, latest, outdated }: PanelState): boolean {
  const loaded = shown?.shot.loaded;
  return loaded !== undefined && loaded.message === latest && loaded.revision !== outdated;
}

function isBehind(state: PanelState): boolean {
  const { shown, problem } = state;
  if (!shown) return false;
  if (!isOfLatestText(state) && !problem) return true;
  // In playback the next frame is always wanted.
  return !isAnimating(state) && !sameShot(shown.shot, wantedShot(state));
}

export function hasCappedLoop({ shown, capped }: PanelState): boolean {
  return capped !== undefined && capped.loaded === shown?.shot.loaded && capped.loops.length > 0;
}

export function askedSize(state: PanelState): Size | undefined {
  const { view, room } = state;
  const scene = sceneOf(state);
  if (scene?.size) return scene.size;
  if (isPictureless(state)) return view.size === "fit" ? UNFITTED_SIZE : view.size;
  if (!room) return undefined;
  if (view.size !== "fit") return view.size;
  const fitting = fittingSize(room);
  const side = Math.min(fitting.width, fitting.height);
  return scene?.kind === "draw" && scene.shownFunction?.isSquare
    ? { width: side, height: side }
    : fitting;
}

/** Says so if the picture is smaller than was asked for, to keep the GPU from stalling. */
export function shrunkCaveats(shot: Shot | undefined): string[] {
  return shot?.limit ? [`in a smaller picture, ${shot.moment.width} × ${shot.moment.height}`] : [];
}

/** What ought to be drawn. It leaves out what the shader does not read, which so redraws nothing. */
export function wantedShot(state: PanelState): Shot | undefined {
  const { loaded, view, sizeLimit, stepping } = state;
  const size = askedSize(state);
  if (!loaded || !size) return undefined;
  const applies = sizeLimit?.loaded === loaded && sizeLimit.values === view.values;
  const limit =
    applies && sizeLimit.side < Math.max(size.width, size.height) ? sizeLimit : undefined;
  const time = followsTime(state) ? view.time : 0;
  const mouse = isFollowed(state, "mouse") ? view.mouse : undefined;
  const camera = isFollowed(state, "camera") ? view.camera : undefined;
  const whole = {
    width: size.width,
    height: size.height,
    time,
    mouse,
    camera,
    values: view.values,
  };
  const moment = limit ? shrunkMoment(whole, limit.side) : whole;
  const isKept = stepping?.loaded === loaded && sameSize(stepping, moment);
  const step = sceneOf(state)?.keeps ? (isKept ? stepping.step : 0) : undefined;
  return { loaded, moment: { ...moment, step }, limit };
}

export function sameShot(a: Shot, b: Shot | undefined): boolean {
  return a.loaded === b?.loaded && a.limit === b.limit && sameMoment(a.moment, b.moment);
}

/** The pinned pixel, or the nearest one to it if a smaller size has since been chosen. */
export function pinnedPixel({ view }: PanelState, size: Size): Pixel | undefined {
  return view.pinned && clampPixel(fromWhole(view.pinned, size), size);
}

export function shownPin(state: PanelState): Pixel | undefined {
  return state.shown && pinnedPixel(state, state.shown.shot.moment);
}

/** The pixel whose values are wanted. A new print shows its digits with no pointing at all. */
export function chosenPixel(state: PanelState, { loaded, moment }: Shot): Choice | undefined {
  const { scene, prints } = loaded.job.instrumented;
  if (!hasPicture(scene)) return undefined;
  const pinned = pinnedPixel(state, moment);
  if (pinned) return { pixel: pinned, role: "pinned" };
  if (state.hovered) return { pixel: clampPixel(state.hovered, moment), role: "hovered" };
  if (prints.length === 0 || (scene.kind === "compute" && state.view.invocation)) return undefined;
  return { pixel: middleOf(moment), role: "middle" };
}

/** The invocation that was typed, or the nearest one to it if the dispatch has since shrunk. */
export function chosenInvocation(
  state: PanelState,
  { loaded, moment }: Shot,
): InvocationId | undefined {
  const { scene, prints } = loaded.job.instrumented;
  if (scene.kind !== "compute" || prints.length === 0) return undefined;
  const id = state.view.invocation ?? [0, 0, 0];
  const turn = turnOf(scene, id) ?? turnOf(scene, [0, 0, 0]);
  if (!turn) return undefined;
  const counts = invocationCounts(turn.scene, moment);
  const along = (axis: 0 | 1 | 2): number => Math.min(id[axis], counts[axis] - 1);
  return idIn(scene, turn, [along(0), along(1), along(2)]);
}

export function middleOf({ width, height }: Size): Pixel {
  return [Math.floor(width / 2), Math.floor(height / 2)];
}

export function samePixel(a: Pixel | undefined, b: Pixel | undefined): boolean {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

function sameMoment(a: Moment, b: Moment): boolean {
  const isSameInput = a.camera === b.camera && a.values === b.values && a.step === b.step;
  return sameSize(a, b) && isSameInput && a.time === b.time && samePixel(a.mouse, b.mouse);
}
