import { codeOf } from "../cpu/stage";
import type { Code } from "../ir/code";
import type { Interval } from "../ops/primitive";
import { EMPTY, join, single } from "../ops/scalar/interval";
import type { Prints } from "../prints/collect";
import type { Moment, Scene } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { at } from "../text/lists";
import type { Findings, InputRanges } from "./findings";
import { DEFAULT_EFFORT, type Effort } from "./flow/effort";
import { IntervalEvaluator } from "./flow/evaluator";
import { supplyOf } from "./flow/supply";
import { rangesIn } from "./input-ranges";
import { Ledger } from "./ledger";
import { valueOf } from "./values/value";

const ONE_PIXEL = { left: 0, right: 0, top: 0, bottom: 0 };

/** The observed code of one entry point, ready to run on ranges. */
export class StageInspector {
  readonly code: Code;
  readonly evaluator: IntervalEvaluator;
  readonly ledger: Ledger;
  private readonly scene: Scene;

  constructor(
    { program, scene }: Pick<Shader, "program" | "scene">,
    moment: Moment,
    entry: string,
    prints: Prints,
    effort: Effort = DEFAULT_EFFORT,
  ) {
    const code = (this.code = codeOf(program, scene, entry, prints));
    this.scene = scene;
    this.evaluator = new IntervalEvaluator(code, supplyOf(code, scene, moment), effort);
    this.ledger = new Ledger(code, prints);
  }

  /** Forgets what earlier runs found and spent. */
  begin(): this {
    this.ledger.clear();
    this.evaluator.renewEffort();
    return this;
  }

  /** A vertex or compute stage, over these arguments. With none, nothing runs. */
  inspect(given: readonly Interval[] | undefined, inputs: InputRanges): Findings {
    const { code, evaluator, ledger } = this.begin();
    const parameters = given && code.parameters.map((_, index) => valueOf(at(given, index)));
    const ranges = rangesIn(code, this.scene, inputs);
    if (parameters) evaluator.run({ patch: ONE_PIXEL, parameters, ranges, ledger });
    return ledger.findings();
  }
}

/** For each argument, the least interval that holds it in all of these lists. */
export function hullOf(each: readonly (readonly number[])[]): Interval[] {
  return at(each, 0).map((_, index) =>
    each.reduce((all, own) => join(all, single(at(own, index))), EMPTY),
  );
}
