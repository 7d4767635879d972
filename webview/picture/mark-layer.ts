import type { Rectangle } from "../../src/scene/scene";
import { litVertex } from "../actions";
import { tabledGeometry } from "../derived";
import { cleared, element } from "../dom";
import type { PanelState, PanelStore } from "../state";
import { litRow } from "../tables/places";
import type { Stage } from "./framing";
import { type Mark, markAt, marksOf } from "./marks";
import { pointIn } from "./pointer";
import { stageOf } from "./stage";

/** Radii are in CSS pixels. */
const STYLES = {
  listed: { color: "#4fd8ff", radius: 2.5 },
  corner: { color: "white", radius: 3 },
  lit: { color: "#ff8a3d", radius: 5 },
};

const FONT_SIZE = 11;
const NAME_REACH = 45;

/** The vertices of the table's page and the chosen pixel's triangle, over the picture. */
export class MarkLayer {
  readonly canvas = element("canvas", { class: "marks" });
  private marks: readonly Mark[] = [];

  constructor(store: PanelStore, pane: HTMLElement) {
    pane.addEventListener("pointermove", (event) => {
      litVertex(store, markAt(this.marks, pointIn(pane, event), devicePixelRatio)?.row);
    });
    pane.addEventListener("pointerleave", () => {
      litVertex(store, undefined);
    });
  }

  /** The boxes that are kept clear hold the digits and the chosen pixel. */
  paint(state: PanelState, keptClear: readonly Rectangle[]): void {
    const [{ shown }, stage] = [state, stageOf(state)];
    const geometry = shown && tabledGeometry(shown.shot.loaded);
    this.marks = [];
    if (!shown || !geometry || !stage) return;
    const listed = marksOf(geometry, shown.vertexPage?.vertices ?? [], stage);
    const corners = marksOf(geometry, shown.reading?.probed?.corners ?? [], stage);
    this.marks = [...listed, ...corners];

    const context = cleared(this.canvas, stage.framing.target);
    const { pixelRatio } = stage.room;
    if (corners.length === 3) outline(context, corners, pixelRatio);
    const lit = this.marks.filter(({ row }) => row === litRow(state)).slice(0, 1);
    for (const mark of listed) dot(context, mark, STYLES.listed, pixelRatio);
    for (const mark of corners) dot(context, mark, STYLES.corner, pixelRatio);
    for (const mark of lit) dot(context, mark, STYLES.lit, pixelRatio);
    // A neighbour's name beside one of these would be taken for its own.
    const others = listed.filter((mark) => !isNear(mark, [...lit, ...corners], pixelRatio));
    name(context, [...lit, ...corners, ...others], stage, keptClear);
    for (const { x, y, width, height } of keptClear) context.clearRect(x, y, width, height);
  }
}

function isNear({ seenAt }: Mark, marks: readonly Mark[], ratio: number): boolean {
  const gap = (other: Mark): number =>
    Math.hypot(other.seenAt[0] - seenAt[0], other.seenAt[1] - seenAt[1]);
  return marks.some((other) => gap(other) < NAME_REACH * ratio);
}

function outline(context: CanvasRenderingContext2D, marks: readonly Mark[], ratio: number): void {
  context.beginPath();
  for (const { point } of marks) context.lineTo(...point);
  context.closePath();
  context.lineJoin = "round";
  stroke(context, "rgb(0 0 0 / 0.5)", 3 * ratio);
  stroke(context, STYLES.corner.color, ratio);
}

/** A ring, and not a dot, stands at the edge for a vertex that lies beyond it. */
function dot(
  context: CanvasRenderingContext2D,
  { seenAt, isOutside }: Mark,
  { color, radius }: (typeof STYLES)["lit"],
  ratio: number,
): void {
  context.beginPath();
  context.arc(...seenAt, (radius + Number(isOutside)) * ratio, 0, 2 * Math.PI);
  stroke(context, "black", (isOutside ? 3.5 : 2) * ratio);
  context.fillStyle = color;
  if (isOutside) stroke(context, color, 1.5 * ratio);
  else context.fill();
}

/** In turn, leaving out each name that would touch another or be cut, as it would then misread. */
function name(
  context: CanvasRenderingContext2D,
  marks: readonly Mark[],
  { room }: Stage,
  keptClear: readonly Rectangle[],
): void {
  const [height, gap] = [FONT_SIZE * room.pixelRatio, 5 * room.pixelRatio];
  Object.assign(context, { font: `${height}px sans-serif`, textBaseline: "top" });
  Object.assign(context, { fillStyle: "white", strokeStyle: "black", lineJoin: "round" });
  context.lineWidth = 3 * room.pixelRatio;
  const taken = [...keptClear];
  for (const { name: text, seenAt } of marks) {
    const { width } = context.measureText(text);
    const x = seenAt[0] + gap + width > room.width ? seenAt[0] - gap - width : seenAt[0] + gap;
    const y = seenAt[1] - gap - height < 0 ? seenAt[1] + gap : seenAt[1] - gap - height;
    const touches = (box: Rectangle): boolean =>
      Math.max(box.x - x - width, x - box.x - box.width) < gap &&
      Math.max(box.y - y - height, y - box.y - box.height) < 1;
    if (taken.some(touches)) continue;
    taken.push({ x, y, width, height });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}

function stroke(context: CanvasRenderingContext2D, strokeStyle: string, lineWidth: number): void {
  Object.assign(context, { strokeStyle, lineWidth });
  context.stroke();
}
