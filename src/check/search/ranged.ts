import type { Interval } from "../../ops/primitive";
import { between } from "../../ops/scalar/interval";
import { concreteScalar, scalarsOf, typeName } from "../../ops/types";
import { toWord } from "../../ops/words";
import type { InputRanges } from "../../proof/findings";
import type { Input, InputValues, Moment } from "../../scene/scene";
import { componentsOf } from "../../scene/values";
import { at, times } from "../../text/lists";
import type { Choice } from "../verdict";
import {
  type Stretch,
  countOf,
  endsOf,
  roundestIn,
  stretchOf,
  valueAlong,
  valueAt,
} from "./stretch";

/** One scalar of an input that has a `@range`. */
export interface Ranged {
  readonly input: Input;
  readonly component: number;
  readonly stretch: Stretch;
}

/** A value for each ranged scalar. */
export type Point = readonly number[];

/** So few combinations are all tried. */
const FEW_POINTS = 64;
/** Of more scalars than this, only some combinations of the ends are tried. */
const MOST_CORNERED = 4;
/** A point lists every scalar, so to move each alone takes the square of their number. */
const MOST_MOVED_SINGLY = 128;

export function rangedIn(inputs: readonly Input[]): Ranged[] {
  return inputs.flatMap((input) =>
    (input.ranges ?? []).flatMap((range, component) => {
      const scalar = concreteScalar(at(scalarsOf(input.type), component));
      return range ? { input, component, stretch: stretchOf(scalar, ...range) } : [];
    }),
  );
}

/** Every point if there are few. Otherwise those where faults gather: ends, middles and zeros. */
export function pointsToTry(ranged: readonly Ranged[]): { points: Point[]; isAll: boolean } {
  const stretches = ranged.map(({ stretch }) => stretch);
  if (stretches.reduce((count, stretch) => count * countOf(stretch), 1) <= FEW_POINTS) {
    const every = (own: Stretch): number[] =>
      times(countOf(own), (index) => valueAt(own.scalar, own.first + index));
    return { points: combinations(stretches.map(every)), isAll: true };
  }
  const middle = stretches.map((stretch) => valueAlong(stretch, 0.5));
  const corners =
    stretches.length <= MOST_CORNERED
      ? combinations(stretches.map(endsOf))
      : [0, 1].map((end) => stretches.map((stretch) => at(endsOf(stretch), end)));
  const singly = stretches
    .slice(0, MOST_MOVED_SINGLY)
    .flatMap((stretch, axis) =>
      [...endsOf(stretch), roundestIn(stretch)].map((value) => middle.with(axis, value)),
    );
  const points = [stretches.map(roundestIn), ...corners, middle, ...singly];
  return {
    points: [...new Map(points.map((point) => [point.join(), point])).values()],
    isAll: false,
  };
}

/** With each of these inputs held at one of its values. */
export function pinned(ranged: readonly Ranged[], inputs: readonly Input[]): Ranged[] {
  return ranged.map((own) =>
    inputs.includes(own.input)
      ? { ...own, stretch: stretchOf(own.stretch.scalar, roundestIn(own.stretch)) }
      : own,
  );
}

/** A stretch for each ranged scalar, as the prover takes them. */
export function rangesOver(
  ranged: readonly Ranged[],
  stretches: readonly Stretch[],
  isWanted: (own: Ranged, stretch: Stretch) => boolean = () => true,
): InputRanges {
  const ranges = new Map<string, (Interval | undefined)[]>();
  for (const [axis, own] of ranged.entries()) {
    const stretch = at(stretches, axis);
    if (!isWanted(own, stretch)) continue;
    const components = ranges.get(own.input.name) ?? [];
    components[own.component] = between(...endsOf(stretch));
    ranges.set(own.input.name, components);
  }
  return ranges;
}

export function choicesAt(ranged: readonly Ranged[], point: Point, moment: Moment): Choice[] {
  const choices = new Map<Input, Choice["components"]>();
  for (const [axis, { input, component, stretch }] of ranged.entries()) {
    const components = choices.get(input) ?? componentsOf(input, moment.values);
    choices.set(input, components.with(component, toWord(at(point, axis), stretch.scalar)));
  }
  return [...choices].map(([input, components]) => ({ input, components }));
}

export function valuesOf(choices: readonly Choice[]): InputValues {
  return Object.fromEntries(
    choices.map(({ input, components }) => [
      input.name,
      { type: typeName(input.type), components },
    ]),
  );
}

export function withChoices(moment: Moment, choices: readonly Choice[]): Moment {
  return { ...moment, values: { ...moment.values, ...valuesOf(choices) } };
}

export function namesOf(ranged: readonly Ranged[]): string {
  return [...new Set(ranged.map(({ input }) => `\`${input.name}\``))].join(", ");
}

function combinations(lists: readonly (readonly number[])[]): Point[] {
  return lists.reduce<Point[]>(
    (points, values) => points.flatMap((point) => values.map((value) => [...point, value])),
    [[]],
  );
}
