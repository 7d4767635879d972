import { plateCapacity, plateSize } from "./plate";
import { measureWord, rowLength, wrapRows } from "./wrap";
import type { MeasuredWord, Word, Wrapped } from "./wrap";

export type { Word };

/** Rows of words, which are set side by side with no added spaces. */
export type Label = Word[][];

export type PlacedWord = MeasuredWord & { row: number; column: number };

/** A plate in whole target pixels, rim included. With no words, nothing is drawn. */
export interface PlacedLabel {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Target pixels per font pixel. */
  scale: number;
  words: PlacedWord[];
}

export interface Placement {
  /** The top left of the marked thing, in target pixels. */
  anchor: readonly [number, number];
  /** Its size in target pixels: 1, or more when zoomed. */
  anchorSize: number;
  target: readonly [number, number];
  /** The scale to use where there is room for it. */
  scale: number;
}

/** Target pixels between the anchor and the plate, which leaves room for a marker. */
const ANCHOR_GAP = 6;

/** Wrapped rows are easier to read than any scale below this. */
const COMFORTABLE_SCALE = 2;

const MAX_SCALE = 64;

/** Along one axis: the target's length, and the stretch of it that the plate should keep off. */
type Axis = { length: number; start: number; end: number };
type Room = readonly [width: number, height: number];
type Fit = Wrapped & { scale: number };

/**
 * Puts a label beside its anchor and inside the target. To fit, it shrinks, then wraps, then loses
 * rows. It covers the anchor only when nothing of it could be shown elsewhere.
 */
export function placeLabel(label: Label, placement: Placement): PlacedLabel {
  const { anchor, anchorSize, target } = placement;
  const rows = label.map((row) => row.map(measureWord).filter((word) => word.length > 0));
  const across = axisOf(anchor[0], anchorSize, target[0]);
  const down = axisOf(anchor[1], anchorSize, target[1]);
  const wantedScale = clamp(Math.floor(placement.scale) || 1, 1, MAX_SCALE);

  const sides: Room[] = [
    [widerSide(across), down.length],
    [across.length, widerSide(down)],
  ];
  let fit = bestFit(rows, sides, wantedScale);
  if (fit.omitted > 0 && fit.rows.length <= 1) {
    const covering = bestFit(rows, [[across.length, down.length]], wantedScale);
    if (covering.omitted === 0 || covering.rows.length > fit.rows.length) fit = covering;
  }

  const { scale } = fit;
  const words = fit.rows.flatMap(placeRow);
  if (words.length === 0) return { x: 0, y: 0, width: 0, height: 0, scale, words };
  const [width, height] = plateSize(Math.max(...fit.rows.map(rowLength)), fit.rows.length, scale);
  return { x: position(across, width), y: position(down, height), width, height, scale, words };
}

function bestFit(rows: MeasuredWord[][], rooms: Room[], wantedScale: number): Fit {
  for (let scale = wantedScale; ; scale--) {
    const fit = rooms
      .map((room): Fit => ({ ...wrapRows(rows, ...plateCapacity(...room, scale)), scale }))
      .reduce((best, next) => (isBetter(next, best) ? next : best));
    const wrapsNeedlessly = fit.rows.length > rows.length && scale > COMFORTABLE_SCALE;
    if (scale === 1 || (fit.omitted === 0 && !wrapsNeedlessly)) return fit;
  }
}

/** Of two whole labels the less wrapped is better, and of two cut ones the one that shows more. */
function isBetter(a: Wrapped, b: Wrapped): boolean {
  if (a.omitted !== b.omitted) return a.omitted < b.omitted;
  return a.omitted === 0 ? a.rows.length < b.rows.length : a.rows.length > b.rows.length;
}

function placeRow(words: MeasuredWord[], row: number): PlacedWord[] {
  let end = 0;
  return words.map((word) => {
    const column = end;
    end += word.length;
    return { ...word, row, column };
  });
}

/** An anchor that was panned out of sight counts as lying at the nearest edge. */
function axisOf(anchor: number, anchorSize: number, targetLength: number): Axis {
  const length = Math.floor(targetLength);
  return {
    length,
    start: clamp(Math.floor(anchor) - ANCHOR_GAP, 0, length),
    end: clamp(Math.ceil(anchor + anchorSize) + ANCHOR_GAP, 0, length),
  };
}

function widerSide({ length, start, end }: Axis): number {
  return Math.max(start, length - end);
}

/** After the anchor, or else before it, or else level with it, where the other axis is clear. */
function position({ length, start, end }: Axis, size: number): number {
  if (end + size <= length) return end;
  if (size <= start) return start - size;
  return clamp(Math.round((start + end - size) / 2), 0, length - size);
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
