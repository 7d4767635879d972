import { encode } from "fast-png";
import { pixelsOf, quartersOf } from "../../src/cpu/regions";
import { CpuRenderer } from "../../src/cpu/renderer";
import { contains } from "../../src/ops/scalar/interval";
import { scalarsOf, typeName } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import type { Findings, InputRanges } from "../../src/proof/findings";
import { DEFAULT_EFFORT, type Effort } from "../../src/proof/flow/effort";
import { Inspector } from "../../src/proof/inspector";
import { Prover, type RegionBound, type Tapes } from "../../src/proof/prover";
import type { PixelReport } from "../../src/scene/results";
import type { Moment, Rectangle } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { declaredRanges } from "./declared-ranges";
import { momentOf, randomRegions, shaderOf } from "./proof";
import { Dice } from "./random-expression";
import { wideShader } from "./random-shader";

/** Random loops are short, so only a mean effort or a low limit reaches widening and the guards. */
const CONDITIONS: { effort?: Partial<Effort>; loopLimit?: number }[] = [
  {},
  {},
  {},
  { effort: { passes: 1 } },
  { effort: { work: 300 } },
  { loopLimit: 2 },
  { effort: { passes: 0 }, loopLimit: 3 },
];

function randomImage(width: number, height: number) {
  const dice = new Dice(1);
  const length = width * height * 4;
  const data = Uint8Array.from({ length }, (_, index) => (index >> 3) + dice.below(40));
  return { id: `random ${width}`, bytes: encode({ width, height, data }) };
}

/** Those that a wide shader names. */
export const FILES = { "random.png": randomImage(21, 12), "square.png": randomImage(6, 6) };

/** Takes one random program, and describes each claim about it that the CPU engine belies. */
export function trial(seed: number): string[] {
  const dice = new Dice(~seed);
  const { effort: lowered, loopLimit } = dice.pick(CONDITIONS);
  const effort = { ...DEFAULT_EFFORT, ...lowered };
  const shader = shaderOf(wideShader(seed, seed % 6 === 0 ? "mesh" : "picture"), loopLimit, FILES);
  const ranges = declaredRanges(shader.scene);
  const moment = { ...momentOf(20, 16), values: valuesWithin(shader, ranges, dice) };
  const [x, y] = [dice.below(9), dice.below(8)];
  const window = { x, y, width: dice.pick([2, 3, 4]), height: dice.pick([1, 2, 2, 4]) };
  const renderer = new CpuRenderer(shader.program, shader.scene, moment, shader);
  const reports = new Map(pixelsOf(window).map((pixel) => [pixel.join(), renderer.probe(pixel)]));
  const belied = (region: Rectangle, faultAt: (report: PixelReport) => string | undefined) =>
    pixelsOf(region).flatMap((pixel) => {
      const fault = faultAt(reports.get(pixel.join()));
      return fault ? `Seed ${seed}: ${pixel} in ${Object.values(region)} has ${fault}.` : [];
    });

  const prover = new Prover(shader, moment, effort);
  const descend = (region: Rectangle, tapes?: Tapes): string[] => {
    const run = prover.refine(region, tapes);
    const specialised = run.specialise();
    return [
      ...belied(region, (report) => outsideBound(run, report)),
      ...quartersOf(region)
        .filter(({ width, height }) => width * height > 1)
        .flatMap((part) => descend(part, specialised)),
    ];
  };
  // It is given the ranges, and not the values that were picked from them.
  const inspector = new Inspector(shader, momentOf(20, 16), shader, effort);
  const [inner] = randomRegions({ ...window, time: 0 }, 1, seed);
  const regions = [window, { ...inner, x: x + inner.x, y: y + inner.y }];
  return [
    ...descend(window),
    ...regions.flatMap((region) => {
      const findings = inspector.inspect(region, ranges);
      return belied(region, (report) => outsideFindings(shader, findings, report));
    }),
  ];
}

function valuesWithin({ scene }: Shader, ranges: InputRanges, dice: Dice): Moment["values"] {
  const entries = scene.inputs.flatMap(({ name, type }) => {
    const [[range] = [], [scalar]] = [ranges.get(name), scalarsOf(type)];
    if (!range) return [];
    const value = range.lo + (range.hi - range.lo) * dice.pick([0, 1, dice.below(64) / 64]);
    const word = toWord(scalar === "f32" ? value : Math.round(value), scalar);
    return [[name, { type: typeName(type), components: [word] }]];
  });
  return Object.fromEntries(entries);
}

function outsideBound({ bound, coverage, mayCapLoop }: RegionBound, report: PixelReport) {
  const color = report.color ?? [0, 0, 0, 0];
  const channel = color.findIndex((value, index) => !contains(bound[index], value));
  if (channel >= 0)
    return `${color[channel]} outside ${JSON.stringify(bound[channel])} in channel ${channel}`;
  if (coverage === (report.color ? "none" : "full")) return `coverage that is not ${coverage}`;
  const isCapped = report.hazards.some(({ kind }) => kind === "loop-limit");
  return isCapped && !mayCapLoop ? "a capped loop" : undefined;
}

function outsideFindings({ assertions, scene }: Shader, findings: Findings, report: PixelReport) {
  if (scene.kind === "draw" && scene.geometry && !report.coverage) return undefined;
  for (const { kind, span } of report.hazards) {
    const isForeseen =
      kind === "assert"
        ? assertions.some(
            (own, index) => own.span === span && contains(findings.assertions[index].value[0], 0),
          )
        : findings.hazards.some((own) => own.span === span && own.kind === kind && own.mayHappen);
    if (!isForeseen) return `an unforeseen ${kind} at offset ${span.start}`;
  }
  for (const [index, { isReached, value }] of findings.prints.entries()) {
    const hits = report.prints[index].values;
    if (hits.length > 0 && !isReached) return `an unforeseen hit of print ${index}`;
    const stray = hits.find((hit) => hit.some((own, scalar) => !contains(value[scalar], own)));
    if (stray) return `${stray} outside ${JSON.stringify(value)} in print ${index}`;
  }
  return undefined;
}
