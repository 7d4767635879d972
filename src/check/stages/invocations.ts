import { Dispatch } from "../../cpu/compute/dispatch";
import { Sequence } from "../../cpu/compute/sequence";
import type { Workgroups } from "../../cpu/compute/workgroups";
import { resultOf } from "../../cpu/shading";
import { type Setting, type Stage, plainSetting, stageRunning } from "../../cpu/stage";
import type { Code } from "../../ir/code";
import { MARKS } from "../../ir/variants/hazard-marks";
import type { ComputeScene, Triple } from "../../scene/scene";
import { idIn } from "../../scene/turns";
import type { Shader } from "../../shader/prepare";
import { times } from "../../text/lists";
import { compiledBackend } from "../../wasm/backend";
import type { Brief, Goal, Run } from "../claims/goal";
import { type Sweep, enumerate } from "./enumerate";
import { invocationGrid } from "./invocation-grid";
import { markingCode } from "./marker";

const STOPPED_EARLIER =
  "A loop in an earlier dispatch was stopped, so what follows is not the shader's own.";

/** Runs each dispatch of one pass in compiled code, from what those before it left. */
export function* searchInvocations(
  brief: Brief,
  scene: ComputeScene,
  entry: string,
): Generator<undefined> {
  const { shader } = brief;
  const marking: Marking = { goals: brief.goals };
  const sweep: Sweep = function* (moment, choices, share) {
    const sequence = new Sequence(
      plainSetting(shader.program, scene, moment, { prints: shader, backend: compiledBackend }),
    );
    const turns = sequence.turns.filter((turn) => turn.scene.entry === entry);
    for (const turn of turns) {
      if (marking.goals.length === 0) return;
      const before = sequence.before(turn);
      let step = before.next();
      for (; !step.done; step = before.next()) yield;
      const { setting, capped } = step.value;
      if (capped.size > 0) {
        for (const goal of marking.goals) goal.doubt ??= STOPPED_EARLIER;
        return;
      }
      const runOf = (id: Triple): Run => ({
        entry,
        at: { invocation: idIn(scene, turn, id) },
        choices,
      });
      yield* searchDispatch(
        { ...shader, scene: turn.scene },
        setting,
        marking,
        runOf,
        share / turns.length,
      );
    }
  };
  yield* enumerate(brief, sweep, scene.passes ? undefined : invocationGrid(brief, scene));
}

/** The goals that are still sought, and the code that marks where they may be met. */
interface Marking {
  goals: readonly Goal[];
  code?: Code;
}

/** Asks for a report on each invocation that the compiled code marks. */
function* searchDispatch(
  shader: Shader,
  setting: Setting<ComputeScene>,
  marking: Marking,
  runOf: (id: Triple) => Run,
  share: number,
): Generator<undefined> {
  const dispatch = new Dispatch(setting);
  const { count } = dispatch.workgroups;
  const isAnyMet = (): boolean => marking.goals.some(({ witness }) => witness);
  for (let cleared = 0; cleared < count && marking.goals.length > 0;) {
    marking.code ??= markingCode(shader, marking.goals, setting.moment);
    for (const { group, suspects } of markedGroups(
      dispatch.workgroups,
      stageRunning(setting, marking.code),
    )) {
      yield;
      if (group < cleared) continue;
      let clear = marking.goals;
      for (const id of suspects) {
        const report = dispatch.report(id);
        clear = clear.filter((goal) => goal.accountFor(goal.learn(shader, report, runOf(id))));
        yield;
        if (isAnyMet() || clear.length === 0) break;
      }
      if (isAnyMet()) break;
      for (const goal of clear) goal.cleared += share / count;
      cleared++;
    }
    // A goal that has been met would go on marking, so the dispatch starts again without it.
    if (isAnyMet())
      [marking.goals, marking.code] = [marking.goals.filter((goal) => goal.isOpen), undefined];
  }
}

/** Each workgroup in turn, with the invocations that only a report can clear. */
function* markedGroups(
  workgroups: Workgroups,
  { code, shading }: Stage,
): Generator<{ group: number; suspects: Triple[] }> {
  const indices = times(workgroups.volume, (index) => index);
  const { length } = code.result;
  for (let group = 0; group < workgroups.count; group++) {
    const batch = workgroups.batchOf(code, group);
    shading.capped.clear();
    shading.shade(batch);
    const isStopped = shading.capped.size > 0;
    const marked = indices.filter(
      (index) => isStopped || resultOf(batch, length, index, length - 1) !== MARKS.none,
    );
    yield { group, suspects: marked.map((index) => workgroups.idOf(group, index)) };
  }
}
