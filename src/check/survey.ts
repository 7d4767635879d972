import { isWritten } from "../dialects/places";
import { usesOf } from "../language/flow";
import type { Interval } from "../ops/primitive";
import { EMPTY, encloses, isEmpty, join, meet, single } from "../ops/scalar/interval";
import type { Findings } from "../proof/findings";
import { Inspector } from "../proof/inspector";
import type { Moment, Rectangle } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { entriesOf, stagedPrints } from "../shader/staged";
import { at, times } from "../text/lists";
import { type Span, covers } from "../text/span";
import { axesOf, boxOf, collapsed, regionOf, split } from "./search/box";
import { drawnVertices } from "./stages/vertices";

export interface PrintRange {
  /** For each scalar. Absent if nothing reaches the print. */
  readonly value?: readonly Interval[];
  readonly over: "pixels" | "vertices";
}

export interface Hint {
  readonly kind: "never-true" | "never-false" | "always-low" | "always-high" | "never-between";
  readonly span: Span;
}

/** What is proved of a region at one moment. */
export interface Survey {
  /** One for each print. Null if the scene does not run it. */
  readonly ranges: readonly (PrintRange | null)[];
  readonly hints: readonly Hint[];
  /** The ranges are then those of the stopped shader, and there are no hints. */
  readonly mayCapLoop: boolean;
}

/**
 * All that a run shows, as one list, so that runs can be joined and compared. A flag that is off is
 * an empty interval.
 */
type Facts = readonly Interval[];

const VERTEX_GROUPS = 256;
const SET = single(1);

/**
 * Gives ever tighter surveys, each of them proved, and yields between runs. A tile is divided only
 * while it allows something that no single pixel has been seen to do.
 */
export function* survey(
  shader: Shader,
  moment: Moment,
  region: Rectangle,
): Generator<Survey | undefined> {
  const inspector = new Inspector(shader, moment, { prints: shader.prints, assertions: [] });
  const first = inspector.inspect(region);
  const vertices = yield* vertexRanges(shader, inspector);
  const whole = boxOf(region, []);
  let proved = factsOf(first);
  let seen: Facts = proved.map(() => EMPTY);
  yield surveyOf(shader, first, proved, vertices);
  for (let level = [whole]; level.length > 0;) {
    const open: { box: typeof whole; facts: Facts }[] = [];
    for (const { box } of level.flatMap((parent) => split(parent, axesOf(parent, whole)))) {
      const facts = factsOf(inspector.inspect(regionOf(box)));
      if (axesOf(box, whole).length === 0) seen = joined(seen, facts);
      else if (!isWithin(facts, seen)) {
        seen = joined(seen, factsOf(inspector.inspect(regionOf(collapsed(box, [0, 1])))));
        open.push({ box, facts });
      }
      yield;
    }
    const all = open.reduce((sum, { facts }) => joined(sum, facts), seen);
    proved = proved.map((range, index) => meet(range, at(all, index)));
    level = open.filter(({ facts }) => !isWithin(facts, seen)).map(({ box }) => box);
    yield surveyOf(shader, first, proved, vertices);
  }
}

/** The facts of the vertex stage's prints, and whether one of its loops may be stopped. */
function* vertexRanges(
  { scene }: Shader,
  inspector: Inspector,
): Generator<undefined, Facts | undefined> {
  const ids = scene.kind === "draw" && scene.geometry ? drawnVertices(scene.geometry) : [];
  const size = Math.ceil(ids.length / VERTEX_GROUPS);
  let facts: Facts | undefined;
  for (let start = 0; start < ids.length; start += size) {
    const own = factsOf(inspector.inspectVertices(ids.slice(start, start + size)));
    facts = joined(own, facts ?? own);
    yield;
  }
  return facts;
}

function factsOf({ prints, hazards, branches, clamps }: Findings): Facts {
  const flags = (...values: boolean[]): Interval[] => values.map((value) => (value ? SET : EMPTY));
  return [
    ...flags(hazards.some(({ kind, mayHappen }) => kind === "loop-limit" && mayHappen)),
    ...prints.flatMap(({ value }) => value),
    ...branches.flatMap(({ mayBeTrue, mayBeFalse }) => flags(mayBeTrue, mayBeFalse)),
    ...clamps.flatMap(({ mayBeLow, mayBeHigh, mayPass }) => flags(mayBeLow, mayBeHigh, mayPass)),
  ];
}

/** Reads the facts back, in the order that `factsOf` lists them. `shape` is any run's findings. */
function surveyOf(
  shader: Shader,
  shape: Findings,
  facts: Facts,
  vertices: Facts | undefined,
): Survey {
  let next = 0;
  const take = (count: number, from = facts): Facts => from.slice(next, (next += count));
  const flags = (count: number): boolean[] => take(count).map((flag) => !isEmpty(flag));
  const mayCapLoop = at(flags(1), 0) || (vertices !== undefined && !isEmpty(at(vertices, 0)));
  const staged = stagedPrints(shader.program, shader.scene, shader.prints);
  const ranges = times(staged.length, (index): PrintRange | null => {
    const { stages } = at(staged, index);
    const isOfPixels = stages.includes("fragment");
    const value = take(at(shape.prints, index).value.length, isOfPixels ? facts : vertices);
    if (stages.length === 0) return null;
    return {
      value: value.every(isEmpty) ? undefined : value,
      over: isOfPixels ? "pixels" : "vertices",
    };
  });
  const branches = shape.branches.flatMap(({ span }): Hint[] => {
    const [mayBeTrue, mayBeFalse] = flags(2);
    return mayBeTrue === mayBeFalse
      ? []
      : [{ kind: mayBeTrue ? "never-false" : "never-true", span }];
  });
  const clamps = shape.clamps.flatMap(({ span }): Hint[] => {
    const [mayBeLow, mayBeHigh, mayPass] = flags(3);
    if (mayPass === true || (!mayBeLow && !mayBeHigh)) return [];
    return [{ kind: !mayBeHigh ? "always-low" : mayBeLow ? "never-between" : "always-high", span }];
  });
  // What holds of every pixel may be untrue of a vertex that runs the same code.
  const { functions } = usesOf(entriesOf(shader.program, shader.scene).slice(1));
  const hints = [...branches, ...clamps].filter(
    ({ span }) =>
      isWritten(shader.source, span) && ![...functions].some((own) => covers(own.span, span)),
  );
  return {
    ranges,
    hints: mayCapLoop ? [] : hints.sort((a, b) => a.span.start - b.span.start),
    mayCapLoop,
  };
}

function joined(a: Facts, b: Facts): Facts {
  return a.map((range, index) => join(range, at(b, index)));
}

function isWithin(inner: Facts, outer: Facts): boolean {
  return inner.every((range, index) => encloses(at(outer, index), range));
}
