import { describe, expect, test } from "vitest";
import { POINTER_BUILTINS } from "../../src/ops/builtins/resources";
import { TEXTURE_BUILTINS } from "../../src/ops/builtins/textures";
import { OPERATIONS as BUILTINS } from "../../src/ops/operations";
import { between } from "../../src/ops/scalar/interval";
import { primitive } from "../../src/ops/scalar/table";
import { Kinship } from "../../src/proof/values/kinship";
import { Line } from "../../src/proof/values/line";
import { times } from "../../src/text/lists";
import { falseClaims, momentOf, randomRegions, shaderOf } from "../support/proof";
import { trial } from "../support/proof-trial";
import { randomShader, wideShader } from "../support/random-shader";
import { OPERATIONS, valueTrial } from "../support/value-trial";

const PROGRAMS = Number(process.env.PROOF_PROGRAMS ?? 120);
const FIRST_SEED = Number(process.env.PROOF_SEED ?? 0);

/** The faults of the first seed that has any. */
function firstFaults(attempt: (seed: number) => string[], count: number, first = 0): string[] {
  for (let seed = first; seed < first + count; seed++) {
    const faults = attempt(seed);
    if (faults.length > 0) return faults;
  }
  return [];
}

test("bounds and findings of random programs hold at every pixel", { timeout: 0 }, () => {
  expect(firstFaults(trial, PROGRAMS, FIRST_SEED)).toEqual([]);
});

test("planes, cases and slopes of random operations hold at every pixel", { timeout: 0 }, () => {
  expect(firstFaults(valueTrial, 10 * PROGRAMS, 10 * FIRST_SEED)).toEqual([]);
});

test.each(times(6, (seed) => seed))("the tiles of deep random shader %i hold", (seed) => {
  const moment = momentOf(11, 9);
  const shader = shaderOf(randomShader(seed));
  expect(falseClaims(shader, moment, randomRegions(moment, 12, seed))).toEqual([]);
});

test("random programs call every builtin that a fragment stage may have on the CPU", () => {
  const text = times(4000, (seed) => wideShader(seed)).join("");
  const names = [...BUILTINS.keys(), ...POINTER_BUILTINS.keys(), ...TEXTURE_BUILTINS.keys()];
  const missing = names.filter(
    (name) =>
      !/^(\W|unary|subgroup|quad|workgroup)|Barrier/.test(name) && !text.includes(`${name}(`),
  );
  expect(missing).toEqual([]);
});

describe("a rule that is broken on purpose is caught", () => {
  /** It starts at a seed that is known to catch it, and goes on in case the generator has changed. */
  function whileBroken<Owner, Key extends keyof Owner>(
    owner: Owner,
    key: Key,
    broken: Owner[Key],
    seed: number,
  ) {
    const sound = owner[key];
    owner[key] = broken;
    try {
      return firstFaults(trial, 2000, seed);
    } finally {
      owner[key] = sound;
    }
  }

  test("a root that forgets NaN", () => {
    const sqrt = primitive("sqrt", "f32");
    const { bound } = sqrt;
    const forgetful = (a, b, c) => between(bound(a, b, c).lo, bound(a, b, c).hi);
    expect(whileBroken(sqrt, "bound", forgetful, 411)).not.toEqual([]);
  });

  test("a curve that is taken for its chord", () => {
    const { chord } = Line.prototype;
    function straight(this: Line, x, first, last, _bend, pad) {
      return chord.call(this, x, first, last, between(0, 0), pad);
    }
    expect(whileBroken(Line.prototype, "chord", straight, 121)).not.toEqual([]);
  });

  test("errors that are taken to cancel whatever their signs", () => {
    const { find } = Kinship.prototype;
    function hopeful(this: Kinship, a, p, b, q) {
      find.call(this, a, p, b, -q);
    }
    expect(whileBroken(Kinship.prototype, "find", hopeful, 90)).not.toEqual([]);
  });

  test("a plane that leaves out rounding", () => {
    const unrounded = OPERATIONS.map((own) => ({
      ...own,
      format: own.format && { ...own.format, roundoff: 0 },
    }));
    expect(firstFaults((seed) => valueTrial(seed, unrounded), 100)).not.toEqual([]);
  });
});
