import type { Framing } from "../../src/gpu/present-pass";
import type { ViewState } from "../../src/protocol/state";
import { MAX_PICTURE_SIDE, type Pixel, type Rectangle } from "../../src/scene/scene";
import type { Room } from "../state";

export type { Framing };
export type Zoom = ViewState["zoom"];
export type Point = readonly [x: number, y: number];

export interface Size {
  readonly width: number;
  readonly height: number;
  /** The size that was asked for, if the picture had to be made smaller. */
  readonly whole?: Size;
}

/** A picture in a pane. */
export interface Stage {
  readonly room: Room;
  readonly size: Size;
  readonly zoom: Zoom;
  readonly framing: Framing;
}

/** In CSS pixels for each pixel of the picture. */
const MAX_ZOOM = 256;

/** From this scale up, all pixels are kept the same whole width. */
const WHOLE_FROM = 3;

/** A whole scale is worth leaving this much of the pane's width or height empty. */
const TOLERABLE_WASTE = 0.25;

/** The size that fills a pane with whole device pixels, few enough that each can be pointed at. */
export function fittingSize({ width, height, pixelRatio }: Room): Size {
  const side = (length: number): number =>
    clamp(Math.floor(length / Math.max(1, Math.round(pixelRatio))), 1, MAX_PICTURE_SIDE);
  return { width: side(width), height: side(height) };
}

/** The same shape, with no side longer than `longest`. */
export function shrunk({ width, height }: Size, longest: number): Size {
  const factor = Math.min(1, longest / Math.max(width, height));
  const side = (length: number): number => Math.max(1, Math.round(length * factor));
  return { width: side(width), height: side(height) };
}

export function framingOf(room: Room, size: Size, zoom: Zoom): Framing {
  const scale = zoom ? deviceScale(zoom.scale, room) : scaleToShowAll(room, size);
  const [x, y] = zoom ? within(zoom.center, size) : [size.width / 2, size.height / 2];
  return {
    target: [room.width, room.height],
    origin: [Math.round(room.width / 2 - x * scale), Math.round(room.height / 2 - y * scale)],
    scale,
  };
}

/** Keeps the part of the picture at `point` where it is. Zooming far out shows it all again. */
export function zoomedAbout(
  { room, size, zoom, framing }: Stage,
  factor: number,
  point: Point,
): Zoom {
  const showingAll = scaleToShowAll(room, size) / room.pixelRatio;
  const scale = clamp((zoom?.scale ?? showingAll) * factor, Math.min(showingAll, 1), MAX_ZOOM);
  if (scale === showingAll) return undefined;
  const middle = (axis: 0 | 1): number =>
    (point[axis] - framing.origin[axis]) / framing.scale +
    (framing.target[axis] / 2 - point[axis]) / deviceScale(scale, room);
  return { scale, center: within([middle(0), middle(1)], size) };
}

/** Moves the picture by so many device pixels. One that is all in view stays where it is. */
export function panned({ size, zoom, framing }: Stage, [right, down]: Point): Zoom {
  if (!zoom) return undefined;
  const [x, y] = within(zoom.center, size);
  return { ...zoom, center: within([x - right / framing.scale, y - down / framing.scale], size) };
}

/** Pans no further than is needed to have the pixel in view. */
export function revealing(stage: Stage, [x, y]: Pixel): Zoom {
  const box = boxOf(stage.framing, { x, y, width: 1, height: 1 });
  const shift = (start: number, length: number, room: number): number =>
    clamp(0, -start, room - start - length);
  const { width, height } = stage.room;
  return panned(stage, [shift(box.x, box.width, width), shift(box.y, box.height, height)]);
}

/** The pixel that the device pixel at `point` shows. It may lie outside the picture. */
export function pixelAt({ origin, scale }: Framing, point: Point): Pixel {
  const along = (axis: 0 | 1): number =>
    Math.floor((Math.floor(point[axis]) + 0.5 - origin[axis]) / scale);
  return [along(0), along(1)];
}

/** The device pixels that show a rectangle of the picture, of which there is at least one. */
export function boxOf({ origin, scale }: Framing, { x, y, width, height }: Rectangle): Rectangle {
  const edge = (position: number): number => Math.ceil(position * scale - 0.5);
  return {
    x: origin[0] + edge(x),
    y: origin[1] + edge(y),
    width: Math.max(1, edge(x + width) - edge(x)),
    height: Math.max(1, edge(y + height) - edge(y)),
  };
}

/** The pixels that can be seen, widened to whole squares of this side. */
export function visibleRegion(framing: Framing, size: Size, block = 1): Rectangle {
  const [first, last] = [pixelAt(framing, [0, 0]), pixelAt(framing, framing.target)];
  const along = (axis: 0 | 1, length: number): [number, number] => {
    const start = clamp(Math.floor(first[axis] / block) * block, 0, length - 1);
    return [start, clamp(Math.ceil((last[axis] + 1) / block) * block, start + 1, length) - start];
  };
  const [[x, width], [y, height]] = [along(0, size.width), along(1, size.height)];
  return { x, y, width, height };
}

export function isInView({ target }: Framing, { x, y, width, height }: Rectangle): boolean {
  return x < target[0] && y < target[1] && x + width > 0 && y + height > 0;
}

export function clampPixel([x, y]: Pixel, { width, height }: Size): Pixel {
  return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
}

export function holds({ x, y, width, height }: Rectangle, pixel: Pixel): boolean {
  return pixel[0] >= x && pixel[0] < x + width && pixel[1] >= y && pixel[1] < y + height;
}

function scaleToShowAll(room: Room, size: Size): number {
  const scale = Math.min(room.width / size.width, room.height / size.height);
  const whole = Math.floor(scale);
  return whole >= scale * (1 - TOLERABLE_WASTE) ? whole : scale;
}

function deviceScale(cssScale: number, { pixelRatio }: Room): number {
  const scale = cssScale * pixelRatio;
  return scale >= WHOLE_FROM ? Math.round(scale) : scale;
}

function within([x, y]: Point, { width, height }: Size): Point {
  return [clamp(x, 0, width), clamp(y, 0, height)];
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
