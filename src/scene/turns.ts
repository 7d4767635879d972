import { cached } from "../text/cached";
import { at, times } from "../text/lists";
import type { ComputeScene, InvocationId, Moment, Pass, Triple } from "./scene";

/** One dispatch of a frame. */
export interface Turn {
  /** Its place among all the turns, those of passes that run once included. */
  readonly index: number;
  /** Its pass as a scene of one plain dispatch. The turns of a pass share it. */
  readonly scene: ComputeScene;
  /** Absent in a frame of one plain dispatch. */
  readonly pass?: Pass;
  readonly repeat: number;
}

const known = new WeakMap<ComputeScene, readonly Turn[]>();

/** The same objects every time, so that each pass is compiled once. */
export function turnsOf(scene: ComputeScene): readonly Turn[] {
  return cached(known, scene, () => listTurns(scene));
}

export function turnsAt(scene: ComputeScene, { step = 0 }: Moment): Turn[] {
  return turnsOf(scene).filter(({ pass }) => step === 0 || !scene.keeps || !pass?.isOnce);
}

/** An id that names no turn is in the last of the scene's own entry point. */
export function turnOf(scene: ComputeScene, [, , , index]: InvocationId): Turn | undefined {
  const turns = turnsOf(scene);
  return index === undefined
    ? turns.findLast((own) => own.scene.entry === scene.entry)
    : turns[index];
}

/** The id names its turn only where the scene has others. */
export function idIn(scene: ComputeScene, turn: Turn, id: Triple): InvocationId {
  return turnsOf(scene).length > 1 ? [...id, turn.index] : id;
}

export function globalIdOf([x, y, z]: InvocationId): Triple {
  return [x, y, z];
}

export function momentOf({ repeat }: Turn, moment: Moment): Moment {
  return repeat > 0 ? { ...moment, repeat } : moment;
}

export function uses({ pass }: Turn, resource: string): boolean {
  return pass?.resources.includes(resource) ?? true;
}

/** The textures that are copied before this turn. */
export function copiesBefore(turn: Turn): { from: string; to: string }[] {
  const { textures } = turn.scene;
  return textures.flatMap(({ name, copyOf }) =>
    copyOf && uses(turn, name) && textures.some((source) => source.name === copyOf)
      ? { from: copyOf, to: name }
      : [],
  );
}

/** Such as `blur`, or `blur, repeat 2`. */
export function turnText({ scene, pass, repeat }: Turn): string {
  return pass && pass.repeats > 1 ? `${scene.entry}, repeat ${repeat}` : scene.entry;
}

/** Such as `3, 4, 0`, or `3, 4, 0 of blur` in a frame of several dispatches. */
export function invocationText(scene: ComputeScene, id: InvocationId, separator = ", "): string {
  const turn = turnsOf(scene).length > 1 ? turnOf(scene, id) : undefined;
  return globalIdOf(id).join(separator) + (turn ? ` of ${turnText(turn)}` : "");
}

function listTurns(whole: ComputeScene): Turn[] {
  if (!whole.passes) return [{ index: 0, scene: whole, repeat: 0 }];
  const turns = whole.passes.flatMap((pass) => {
    const { entry, fields, workgroupSize, dispatch } = pass;
    const scene = { ...whole, entry, fields, workgroupSize, dispatch, passes: undefined };
    return times(pass.repeats, (repeat) => ({ scene, pass, repeat }));
  });
  return times(turns.length, (index) => ({ ...at(turns, index), index }));
}
