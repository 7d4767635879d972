import { clipPosition, placeOnPicture, rowOfVertex } from "../../src/report/vertices";
import type { VertexReport } from "../../src/scene/results";
import type { Geometry, Rectangle } from "../../src/scene/scene";
import type { Point, Stage } from "./framing";

/** A vertex in the pane. */
export interface Mark {
  /** In the vertex table. */
  readonly row: number;
  readonly name: string;
  /** Where the vertex is, in device pixels, and the nearest place to that where a mark can be seen. */
  readonly point: Point;
  readonly seenAt: Point;
  readonly isOutside: boolean;
}

/** In CSS pixels: how near the pointer must be to a mark, and how far a mark keeps from an edge. */
const REACH = 7;
const MARGIN = 5;

/** Also in CSS pixels. */
const NAME_ROOM = 12;
const LARGEST_ANCHOR = 100;

/** A vertex behind the eye has no place in the picture, and so no mark. */
export function marksOf(
  geometry: Geometry,
  vertices: readonly VertexReport[],
  { framing, size, room }: Stage,
): Mark[] {
  return vertices.flatMap((report) => {
    const place = placeOnPicture(clipPosition(geometry, report.results), size);
    if (!place) return [];
    const { origin, scale, target } = framing;
    const point: Point = [origin[0] + place[0] * scale, origin[1] + place[1] * scale];
    const margin = MARGIN * room.pixelRatio;
    const within = (axis: 0 | 1): number =>
      Math.min(Math.max(point[axis], margin), target[axis] - margin);
    const seenAt: Point = [within(0), within(1)];
    const { vertex, instance } = report;
    return {
      row: rowOfVertex(geometry, report),
      name: geometry.instances > 1 ? `${vertex}, ${instance}` : String(vertex),
      point,
      seenAt,
      isOutside: ([0, 1] as const).some((axis) => Math.abs(point[axis] - seenAt[axis]) > margin),
    };
  });
}

/**
 * What the digits keep off: the chosen pixel, and with it the corners of its triangle and their
 * names, unless that would send the digits far away.
 */
export function labelAnchor(pixel: Rectangle, corners: readonly Mark[], ratio: number): Rectangle {
  const along = (axis: 0 | 1, start: number, length: number): [number, number] => {
    const places = corners.map(({ seenAt }) => seenAt[axis]);
    const low = Math.min(start, ...places.map((place) => place - NAME_ROOM * ratio));
    return [low, Math.max(start + length, ...places) - low];
  };
  const [[x, width], [y, height]] = [
    along(0, pixel.x, pixel.width),
    along(1, pixel.y, pixel.height),
  ];
  return Math.max(width, height) <= LARGEST_ANCHOR * ratio ? { x, y, width, height } : pixel;
}

/** The nearest one within reach. Of several in one place, the first. */
export function markAt(marks: readonly Mark[], point: Point, pixelRatio: number): Mark | undefined {
  const gap = ({ seenAt }: Mark): number => Math.hypot(seenAt[0] - point[0], seenAt[1] - point[1]);
  const near = marks.filter((mark) => gap(mark) <= REACH * pixelRatio);
  return near.sort((a, b) => gap(a) - gap(b))[0];
}
