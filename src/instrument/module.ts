import { usesOf } from "../language/flow";
import type { FunctionDeclaration } from "../language/program";
import { snippetsReached } from "../prints/print";
import type { Shader } from "../shader/prepare";
import { applyEdits, insertion } from "../text/edits";
import { guardConstants, guardLoops } from "./guards";
import type { Guarding, StageModule } from "./instrumented";
import { isolate, relaxUniformity } from "./isolate";
import type { Names } from "./names";
import { DIVIDER, type Patch } from "./patch";
import { withoutPrimitiveIndex } from "./primitive-index";
import { rebind, slotsOf } from "./slots";
import { zeroVariables } from "./zeros";

export interface StagePlan {
  readonly entry: FunctionDeclaration;
  /** The name of the entry point of ours that calls it. */
  readonly caller: string;
  /** Absent for a stage that cannot log. Where they insert at one place, the first goes first. */
  readonly taps?: readonly Patch[];
  readonly guarding: Guarding;
  readonly routines: readonly string[];
}

/** The user's text with only what one stage needs, guarded and rebound, and our routines after it. */
export function stageModule(shader: Shader, names: Names, plan: StagePlan): StageModule {
  const { source, program, scene, prints } = shader;
  const { entry, guarding, taps = [] } = plan;
  const canLog = plan.taps !== undefined;
  const { functions, values } = usesOf([entry, ...(canLog ? snippetsReached(entry, prints) : [])]);
  const used = [entry, ...functions];
  const guards = guardLoops(shader, guarding === "none" ? [] : used, canLog, names);
  const zeros = zeroVariables(source.code, used, names);
  const owner = entry.nameSyntax.span;
  const appended = [
    { text: DIVIDER, owner },
    ...taps.flatMap(({ declarations }) => declarations),
    ...[...plan.routines, guardConstants(scene.loopLimit)].map((text) => ({ text, owner })),
    ...guards.declarations,
    ...zeros.declarations,
  ];
  // At the top of a loop's body the guard comes first, so a pass that is stopped prints nothing.
  const edited = applyEdits(source.text, [
    ...relaxUniformity(program, source),
    ...isolate(program, source, entry, used),
    ...rebind(program, source.code, scene),
    ...withoutPrimitiveIndex(source.code),
    ...names.edits(source.code),
    ...zeros.edits,
    ...guards.edits,
    ...taps.flatMap(({ edits }) => edits),
    ...appended.map((declaration) =>
      insertion(source.text.length, `\n\n${declaration.text}`, declaration.owner),
    ),
  ]);
  const slots = slotsOf(scene);
  return {
    ...edited,
    entry: plan.caller,
    guarding,
    allowances: guards.allowances,
    overrideKeys: scene.variables
      .filter(({ space }) => space === "override")
      .map(({ name, overrideId }) => [name, String(overrideId ?? names.of(name))]),
    resources: [...values].map(({ name }) => name).filter((name) => slots.has(name)),
  };
}
