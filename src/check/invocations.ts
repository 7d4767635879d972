import { bindingsOf } from "../cpu/bindings";
import { Dispatch } from "../cpu/dispatch";
import { type Shading, resultOf } from "../cpu/shading";
import { plainSetting } from "../cpu/stage";
import type { Code } from "../ir/code";
import { MARKS } from "../ir/hazard-marks";
import type { ComputeScene, Moment, Triple } from "../scene/scene";
import { times } from "../text/lists";
import { compiledBackend } from "../wasm/backend";
import { enumerate } from "./enumerate";
import type { Brief } from "./goal";
import { markingCode } from "./marker";

/** Runs the dispatch in compiled code, and asks for a report on each invocation that it marks. */
export function* searchInvocations(brief: Brief, scene: ComputeScene): Generator<undefined> {
  const { shader } = brief;
  let goals = brief.goals;
  let code: Code | undefined;
  const limit = "a compute stage is not bounded over a range";
  yield* enumerate(brief, limit, function* (moment, choices, share) {
    const setting = {
      ...plainSetting(shader.program, scene, moment),
      prints: shader,
      backend: compiledBackend,
    };
    const dispatch = new Dispatch(setting);
    const isAnyMet = (): boolean => goals.some(({ witness }) => witness);
    for (let cleared = 0; cleared < dispatch.groupCount && goals.length > 0;) {
      code ??= markingCode(shader, goals, moment);
      for (const { group, suspects } of markedGroups(dispatch, code, scene, moment)) {
        yield;
        if (group < cleared) continue;
        let clear = goals;
        for (const invocation of suspects) {
          const [report, run] = [
            dispatch.report(invocation),
            { entry: scene.entry, at: { invocation }, choices },
          ];
          clear = clear.filter((goal) => goal.accountFor(goal.learn(shader, report, run)));
          yield;
          if (isAnyMet() || clear.length === 0) break;
        }
        if (isAnyMet()) break;
        for (const goal of clear) goal.cleared += share / dispatch.groupCount;
        cleared++;
      }
      // A goal that has been met would go on marking, so the dispatch starts again without it.
      if (isAnyMet()) [goals, code] = [goals.filter((goal) => goal.isOpen), undefined];
    }
  });
}

/** Each workgroup in turn, with the invocations that only a report can clear. */
function* markedGroups(
  dispatch: Dispatch,
  code: Code,
  scene: ComputeScene,
  moment: Moment,
): Generator<{ group: number; suspects: Triple[] }> {
  const compiled = compiledBackend(code, bindingsOf(code, scene, moment));
  const places = times(
    scene.workgroupSize.reduce((a, b) => a * b),
    (index) => index,
  );
  const { length } = code.result;
  let marked: number[] = [];
  const shading: Shading = {
    capped: compiled.capped,
    wordsOf: (memory) => compiled.wordsOf(memory),
    shade(batch) {
      // The reference evaluator, which takes over code too large to compile, gives no result after a barrier.
      batch.results.fill(MARKS.possible);
      compiled.capped.clear();
      compiled.shade(batch);
      const isStopped = compiled.capped.size > 0;
      marked = places.filter(
        (index) => isStopped || resultOf(batch, length, index, length - 1) !== MARKS.none,
      );
    },
  };
  const stage = { code, shading };
  for (let group = 0; group < dispatch.groupCount; group++) {
    dispatch.run(stage, group);
    yield { group, suspects: marked.map((index) => dispatch.idOf(group, index)) };
  }
}
