import type { LoopIndex } from "../../scene/results";
import type { ComputeScene } from "../../scene/scene";
import { type Turn, copiesBefore, momentOf, turnsAt } from "../../scene/turns";
import { at } from "../../text/lists";
import { type Contents, contentsOf } from "../bindings";
import { type Setting, type Stage, stageOf } from "../stage";
import type { Work } from "../work";
import { Dispatch } from "./dispatch";

/** How far a frame has got. */
interface Progress {
  /** How many of its turns have run. */
  readonly done: number;
  readonly contents: Contents;
  /** The loops that those turns stopped. */
  readonly capped: ReadonlySet<LoopIndex>;
}

/** The dispatches of one frame, each of which starts from what the one before it left. */
export class Sequence {
  readonly turns: readonly Turn[];
  /** Of the latest dispatch that was run. */
  private stage?: Stage;
  /** The work in loops, and whether any was stopped, in the dispatches before that one. */
  private earlier = { passes: 0, hasCapped: false };
  /** Memory is large, so only the starts of the last turn, and of the last that was asked for, are kept. */
  private kept: { last?: Progress; asked?: Progress } = {};

  constructor(private readonly setting: Setting<ComputeScene>) {
    this.turns = turnsAt(setting.scene, setting.moment);
  }

  get loopPasses(): number {
    return this.earlier.passes + (this.stage?.shading.passes ?? 0);
  }

  get hasCapped(): boolean {
    return this.earlier.hasCapped || (this.stage?.shading.capped.size ?? 0) > 0;
  }

  /** Runs every turn. */
  *run(): Work<Progress> {
    this.kept = {};
    return yield* this.advance(this.turns.length);
  }

  /** One turn as a frame of its own, and the loops that were stopped before it. */
  *before(turn: Turn): Work<{ setting: Setting<ComputeScene>; capped: ReadonlySet<LoopIndex> }> {
    const progress = (this.kept.asked = yield* this.advance(this.turns.indexOf(turn)));
    return { setting: this.settingOf(turn, progress.contents), capped: progress.capped };
  }

  private *advance(count: number): Work<Progress> {
    const { turns, kept } = this;
    let progress = [kept.last, kept.asked].find((own) => own && own.done <= count);
    if (!progress) [this.stage, this.earlier] = [undefined, { passes: 0, hasCapped: false }];
    progress ??= { done: 0, contents: this.setting.start, capped: new Set() };
    while (progress.done < count) {
      const { done, contents, capped }: Progress = progress;
      if (done === turns.length - 1) kept.last = progress;
      const setting = this.settingOf(at(turns, done), contents);
      this.earlier = { passes: this.loopPasses, hasCapped: capped.size > 0 };
      const [dispatch, stage] = [new Dispatch(setting), stageOf(setting, setting.scene.entry)];
      this.stage = stage;
      const { count: groups } = dispatch.workgroups;
      for (let group = 0; group < groups; group++) {
        dispatch.run(stage, group);
        yield (done + (group + 1) / groups) / count;
      }
      progress = {
        done: done + 1,
        contents: new Map([...contents, ...contentsOf(stage.code, stage.shading)]),
        capped: new Set([...capped, ...stage.shading.capped]),
      };
    }
    return progress;
  }

  private settingOf(turn: Turn, contents: Contents): Setting<ComputeScene> {
    const start = new Map(contents);
    for (const { from, to } of copiesBefore(turn)) {
      const words = contents.get(from);
      if (words) start.set(to, words);
    }
    return {
      ...this.setting,
      scene: turn.scene,
      moment: momentOf(turn, this.setting.moment),
      start,
    };
  }
}
