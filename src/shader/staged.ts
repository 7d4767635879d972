import { usesOf } from "../language/flow";
import type { FunctionDeclaration, Program } from "../language/program";
import { type Print, type StagedPrint, canRunIn, snippetsOf } from "../prints/print";
import type { Scene } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { SourceError } from "../text/diagnostic";

/** The compute stages in order, or the fragment stage and then the vertex stage if there is one. */
export function entriesOf(program: Program, scene: Scene): FunctionDeclaration[] {
  const names =
    scene.kind === "compute"
      ? (scene.passes ?? [scene]).map(({ entry }) => entry)
      : [scene.fragment, scene.geometry?.vertex];
  return names.flatMap((name) => (name === undefined ? [] : entryPoint(program, name)));
}

export function stagedPrints(
  program: Program,
  scene: Scene,
  prints: readonly Print[],
): StagedPrint[] {
  const reach = entriesOf(program, scene).map((entry) => ({
    name: entry.name,
    stage: entry.stage,
    functions: usesOf([entry]).functions.add(entry),
  }));
  return prints.map((print) => {
    const { file, line, expression, type, within, isElsewhere } = print;
    const reaching = reach.filter(
      ({ stage, functions }) => (!within || functions.has(within)) && canRunIn(print, stage),
    );
    const stages = [...new Set(reaching.flatMap(({ stage }) => stage ?? []))];
    const passes = scene.kind === "compute" && scene.passes && reaching.map(({ name }) => name);
    return {
      file,
      line,
      expression,
      type,
      stages,
      ...(isElsewhere && { isElsewhere }),
      ...(passes && { passes }),
      ...(!within && { isModuleScope: true }),
    };
  });
}

/** Throws a SourceError if the print names workgroup memory where a stage without any could get. */
export function requireOwnMemory({ functions }: Program, print: Print): void {
  const { within, span } = print;
  const shared = [...usesOf(snippetsOf([print])).values].find(
    ({ memory }) => memory?.space === "workgroup",
  );
  const isExposed = (entry: FunctionDeclaration): boolean =>
    (entry.stage === "vertex" || entry.stage === "fragment") &&
    (!within || within === entry || usesOf([entry]).functions.has(within));
  if (shared && functions.some(isExposed))
    throw new SourceError(
      `\`${shared.name}\` is in workgroup memory, which only a compute stage has.`,
      span,
    );
}
