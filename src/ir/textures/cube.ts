import { type Term, add, allOf, apply, atMost, choose, clamp } from "../../ops/term";
import { constant, div, equal, less, mul, sub } from "../../ops/term";
import { at } from "../../text/lists";

// Faces are +x, -x, +y, -y, +z, -z, laid out as "Cube Map Face Selection" in Vulkan has them.

/** The face that a direction points at. Ties go to z, and then to y. */
export interface Face {
  /** An i32. */
  readonly index: Term;
  /** Turns any vector into the face's own axes: across, down and outwards. */
  readonly project: (vector: readonly Term[]) => [s: Term, t: Term, major: Term];
}

const negated = (term: Term): Term => apply("neg", term);

export function faceOf(direction: readonly Term[]): Face {
  const size = (axis: number): Term => apply("abs", at(direction, axis));
  const isZ = allOf([atMost(size(0), size(2)), atMost(size(1), size(2))]);
  const isY = atMost(size(0), size(1));
  const byAxis = (x: Term, y: Term, z: Term): Term => choose(isZ, z, choose(isY, y, x));
  const isNegative = less(byAxis(at(direction, 0), at(direction, 1), at(direction, 2)), 0);
  const signed = (term: Term): Term => choose(isNegative, negated(term), term);
  const whole = (value: number): Term => constant(value, "i32");
  return {
    index: add(byAxis(whole(0), whole(2), whole(4)), choose(isNegative, 1, whole(0))),
    project(vector) {
      const [x, y, z] = [at(vector, 0), at(vector, 1), at(vector, 2)];
      return [
        byAxis(negated(signed(z)), x, signed(x)),
        byAxis(negated(y), signed(z), negated(y)),
        signed(byAxis(x, y, z)),
      ];
    },
  };
}

/** From 0 to 1 across the face. */
export function placeOn(face: Face, direction: readonly Term[]): Term[] {
  const [s, t, major] = face.project(direction);
  return [s, t].map((along) => add(mul(div(along, major), 0.5), 0.5));
}

/** How `placeOn` changes as the direction does, by the quotient rule. */
export function slopeOn(face: Face, direction: readonly Term[], change: readonly Term[]): Term[] {
  const [[s, t, major], [ds, dt, dMajor]] = [face.project(direction), face.project(change)];
  const slope = (along: Term, dAlong: Term): Term =>
    mul(div(sub(dAlong, mul(div(along, major), dMajor)), major), 0.5);
  return [slope(s, ds), slope(t, dt)];
}

/**
 * The x, y and face of a texel that may lie one step off its own face. Off a corner there is no such
 * texel, and one beside it is given. In half texels from the cube's centre, all of this is whole.
 */
export function acrossSeam(
  face: Term,
  texel: readonly Term[],
  side: Term,
): { texel: Term[]; isCorner: Term } {
  const inner = sub(side, 1);
  const centred = (axis: number): Term => sub(mul(at(texel, axis), 2), inner);
  const isOff = (axis: number): Term => less(side, apply("abs", centred(axis)));
  const within = (axis: number, limit: Term): Term => clamp(centred(axis), negated(limit), limit);
  const [s, t] = [within(0, side), within(1, choose(isOff(0), inner, side))];
  const major = choose(apply("or", isOff(0), isOff(1)), inner, side);

  const signed = (term: Term): Term => choose(equal(apply("and", face, 1), 1), negated(term), term);
  const byAxis = (x: Term, y: Term, z: Term): Term =>
    choose(less(face, 2), x, choose(less(face, 4), y, z));
  const direction = [
    byAxis(signed(major), s, signed(s)),
    byAxis(negated(t), signed(major), negated(t)),
    byAxis(negated(signed(s)), signed(t), signed(major)),
  ];
  const landing = faceOf(direction);
  const [across, down] = landing.project(direction);
  return {
    texel: [
      ...[across, down].map((along) => apply("shr", add(along, inner), constant(1, "u32"))),
      landing.index,
    ],
    isCorner: allOf([isOff(0), isOff(1)]),
  };
}
