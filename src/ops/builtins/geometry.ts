import { at, times } from "../../text/lists";
import { type Term, add, apply, choose, div, dot, eachComponent, equal, less } from "../term";
import { mul, sub } from "../term";
import { FLOATS, NUMBERS, type Row } from "./row";

function geometric(signature: string, value: (...args: Term[][]) => Term[]): Row {
  return { scalars: FLOATS, signatures: [signature], value: (args) => value(...args) };
}

export const GEOMETRY_BUILTINS: Record<string, Row> = {
  dot: { ...geometric("vecN, vecN -> S", (a, b) => [dot(a, b)]), scalars: NUMBERS },
  length: geometric("T -> S", (v) => [length(v)]),
  distance: geometric("T, T -> S", (a, b) => [length(eachComponent([a, b], sub))]),
  normalize: {
    ...geometric("vecN -> vecN", (v) => eachComponent([v, [length(v)]], div)),
    hazard: { kind: "domain", when: (args) => [equal(length(at(args, 0)), 0)] },
  },
  cross: geometric("vec3, vec3 -> vec3", (a, b) =>
    times(3, (axis) => {
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      return sub(mul(at(a, next), at(b, last)), mul(at(a, last), at(b, next)));
    }),
  ),
  faceForward: geometric("vecN, vecN, vecN -> vecN", (normal, incident, reference) => {
    const facing = less(dot(incident, reference), 0);
    return normal.map((n) => choose(facing, n, apply("neg", n)));
  }),
  reflect: geometric("vecN, vecN -> vecN", (incident, normal) => {
    const twice = mul(2, dot(normal, incident));
    return eachComponent([incident, normal], (i, n) => sub(i, mul(twice, n)));
  }),
  refract: geometric("vecN, vecN, S -> vecN", (incident, normal, ratio) => {
    const [eta, cosine] = [at(ratio, 0), dot(normal, incident)];
    const k = sub(1, mul(mul(eta, eta), sub(1, mul(cosine, cosine))));
    const along = add(mul(eta, cosine), apply("sqrt", apply("max", k, 0)));
    return eachComponent([incident, normal], (i, n) =>
      choose(less(k, 0), 0, sub(mul(eta, i), mul(along, n))),
    );
  }),
};

function length(v: Term[]): Term {
  return v.length === 1 ? apply("abs", at(v, 0)) : apply("sqrt", dot(v, v));
}
