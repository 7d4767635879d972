import type { Stage } from "../language/program";
import { ofInstance } from "../report/vertices";
import { invocationCounts } from "../scene/dispatch";
import type { VertexId } from "../scene/results";
import type { InvocationId, Moment, Pixel, Rectangle, Scene } from "../scene/scene";
import { globalIdOf, invocationText, turnOf, turnsAt, turnsOf } from "../scene/turns";
import { vertexData } from "../scene/vertex-data";
import { at } from "../text/lists";
import { UsageError } from "./errors";
import { INVOCATIONS, type Need, PICTURE, VERTICES } from "./needs";

/** Whose values are printed. */
export type Subject = { readonly pixel: Pixel } | VertexId | { readonly invocation: InvocationId };

export function needOf(subject: Subject): Need {
  if ("pixel" in subject) return PICTURE;
  return "vertex" in subject ? VERTICES : INVOCATIONS;
}

export function stageOf(subject: Subject, scene: Scene): Stage {
  if (scene.kind === "compute") return "compute";
  return "vertex" in subject ? "vertex" : "fragment";
}

export function subjectText(subject: Subject, scene?: Scene): string {
  if ("pixel" in subject) return `pixel ${subject.pixel.join()}`;
  if ("invocation" in subject && scene?.kind === "compute")
    return `invocation ${invocationText(scene, subject.invocation, ",")}`;
  if ("invocation" in subject) return `invocation ${subject.invocation.join()}`;
  return `vertex ${subject.vertex}${ofInstance(subject.instance)}`;
}

/** Throws a UsageError that says what the scene does have. */
export function requireSubject(subject: Subject, scene: Scene, moment: Moment): void {
  const absent = (range: string, setting: string): UsageError =>
    new UsageError(
      `There is no ${subjectText(subject)}: ${range}. The setting \`${setting}\` changes that.`,
    );
  if ("pixel" in subject) {
    const [x, y] = subject.pixel;
    requireInside({ x, y, width: 1, height: 1 }, moment, `The ${subjectText(subject)}`);
  } else if ("invocation" in subject && scene.kind === "compute") {
    const turn = turnOf(scene, subject.invocation);
    if (!turn)
      throw new UsageError(
        `There is no such dispatch: a frame's run from 0 to ${turnsOf(scene).length - 1}.`,
      );
    const { entry } = turn.scene;
    if (!turnsAt(scene, moment).includes(turn))
      throw absent(`only the first frame runs \`${entry}\``, `pass:${entry}.once`);
    const last = invocationCounts(turn.scene, moment).map((count) => count - 1);
    const setting = turn.pass ? `pass:${entry}.workgroups` : "scene:dispatch";
    if (globalIdOf(subject.invocation).some((index, axis) => index > at(last, axis)))
      throw absent(`the dispatch runs from 0,0,0 to ${last.join()}`, setting);
  } else if ("vertex" in subject && scene.kind === "draw" && scene.geometry) {
    const { instances, vertices } = scene.geometry;
    const { vertexCount } = vertexData(scene.geometry);
    const source = vertices.kind === "counted" ? "scene:vertices" : "scene:mesh";
    if (subject.vertex >= vertexCount)
      throw absent(`the vertices run from 0 to ${vertexCount - 1}`, source);
    if (subject.instance >= instances)
      throw absent(`the instances run from 0 to ${instances - 1}`, "scene:instances");
  }
}

export function requireInside(
  { x, y, width, height }: Rectangle,
  picture: Moment,
  name: string,
): void {
  if (x + width <= picture.width && y + height <= picture.height) return;
  throw new UsageError(
    `${name} is outside the ${picture.width}x${picture.height} picture. Pixels count from 0.`,
  );
}
