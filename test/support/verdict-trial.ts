import { keyOf } from "../../src/check/claims/claims";
import type { Place, Verdict } from "../../src/check/verdict";
import { drawnVertices } from "../../src/check/stages/vertices";
import { choiceValue } from "../../src/check/words";
import { CpuRenderer } from "../../src/cpu/renderer";
import { toWord } from "../../src/ops/words";
import { invocationCounts } from "../../src/scene/dispatch";
import type { Report } from "../../src/scene/results";
import type { Moment } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { at, times } from "../../src/text/lists";
import { verdictsOf } from "./check";
import { momentOf, shaderOf } from "./proof";
import { FILES } from "./proof-trial";
import { Dice } from "./random-expression";
import type { RandomStage } from "./random-parts";
import { wideShader } from "./random-shader";

const STAGES: RandomStage[] = ["picture", "mesh", "vertex", "compute"];

/** The ways to declare `k`, the one input with a range, and the `knob` that the code reads. */
const KNOBS = [
  { declared: "@group(1) @binding(0) var<uniform> k: i32;", knob: "k" },
  { declared: "@group(1) @binding(0) var<storage> k: i32;", knob: "k" },
  { declared: "override k: i32 = 0;", knob: "k" },
  { declared: "override k: i32 = 0;\noverride opposite = -k;", knob: "opposite", isShaping: true },
];

/** The second has too many values for a check to try them all. Few of those it tries are odd. */
const RANGES = [
  [-1, 2],
  [-24, 44],
  [-24, 44],
];

const EXCUSES = /Nothing (that shows )?reaches it|in no code|256 hazards|could not be read/;

/** Checks one random program. Describes each verdict that running it at every value belies. */
export function verdictTrial(seed: number): { verdicts: Verdict[]; faults: string[] } {
  const dice = new Dice(~seed);
  const stage = at(STAGES, seed % STAGES.length);
  const [{ declared, knob, isShaping }, [low, high]] = [dice.pick(KNOBS), dice.pick(RANGES)];
  const loopLimit = dice.pick([undefined, undefined, undefined, 2]);
  const body = withKnob(wideShader(seed, stage), knob, dice);
  const shader = shaderOf(`${body}// @range k = ${low}..${high}\n${declared}\n`, loopLimit, FILES);
  // An override would have to be prepared again for each value.
  const twin = shaderOf(
    `${body}@group(1) @binding(0) var<uniform> ${knob}: i32;`,
    loopLimit,
    FILES,
  );
  const moment = momentOf(dice.pick([3, 4]), dice.pick([2, 3]));
  const broken = new Set<string>();
  const runKey = (key: string, place: Place, k: number) => `${key} ${Object.values(place)} ${k}`;
  for (let k = low; k <= high; k++) {
    const values = { [knob]: { type: "i32", components: [toWord(isShaping ? -k : k, "i32")] } };
    for (const [place, { hazards = [] }] of everyRun(twin, { ...moment, values })) {
      for (const key of hazards.map((hazard) => keyOf(twin, hazard)))
        broken.add(key).add(runKey(key, place, k));
    }
  }

  const verdicts = verdictsOf(shader, moment);
  const faults = verdicts.flatMap((verdict) => {
    const key = keyOf(shader, verdict);
    if (verdict.verdict === "proved") return broken.has(key) ? `${key} is wrongly proved` : [];
    if (verdict.verdict === "unknown") {
      const isSampled = /Only some/.test(verdict.reason) && (isShaping || stage === "mesh");
      const isExcused = loopLimit !== undefined || isSampled || EXCUSES.test(verdict.reason);
      return isExcused ? [] : `${key} is unknown: ${verdict.reason}`;
    }
    const [k = 0] = verdict.witness.choices.flatMap((choice) => choiceValue(choice, moment));
    return broken.has(runKey(key, verdict.witness.at, k)) ? [] : `${key} has a false witness`;
  });
  const judged = new Set(verdicts.map((verdict) => keyOf(shader, verdict)));
  const missed = [...broken].filter((key) => key.split(" ").length === 2 && !judged.has(key));
  return {
    verdicts,
    faults: [...faults, ...missed.map((key) => `${key} has no verdict`)].map(
      (fault) => `Seed ${seed}: ${fault}.`,
    ),
  };
}

/** Puts the knob in place of the ranged inputs, and adds it to some locals. */
function withKnob(text: string, knob: string, dice: Dice): string {
  const spike = `f32(${knob} == ${dice.pick([1, -7, 13, 29])})`;
  const float = () => dice.pick([`(f32(${knob}) * 0.125)`, spike, `(${spike} * -9.0)`]);
  return text
    .replaceAll(/^\/\/ @range .*\n/gm, "")
    .replaceAll(/\bu\.k\b/g, float)
    .replaceAll(/\bu\.n\b/g, knob)
    .replaceAll(/(?<=(var [ab]|let [xy]) = )/g, () => (dice.below(3) ? "" : `${float()} + `));
}

function everyRun(shader: Shader, moment: Moment): [Place, Report][] {
  const { program, scene } = shader;
  const renderer = new CpuRenderer(program, scene, moment, shader);
  if (scene.kind === "compute") {
    const [width, height, depth] = invocationCounts(scene, moment);
    return times(width * height * depth, (index) => {
      const row = Math.floor(index / width);
      const invocation = [index % width, row % height, Math.floor(row / height)] as const;
      return [{ invocation }, renderer.invocation(invocation)];
    });
  }
  const pixels = times(moment.width * moment.height, (index): [Place, Report] => {
    const pixel = [index % moment.width, Math.floor(index / moment.width)] as const;
    return [{ pixel }, renderer.probe(pixel)];
  });
  const vertices = scene.geometry ? renderer.vertices(drawnVertices(scene.geometry)) : [];
  return [
    ...pixels,
    ...vertices.map((own): [Place, Report] => [
      { vertex: own.vertex, instance: own.instance },
      own,
    ]),
  ];
}
