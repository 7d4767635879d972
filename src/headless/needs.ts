import type { Stage } from "../language/program";
import type { Scene } from "../scene/scene";
import { type Prepared, type Shader, type ShaderRequest, prepare } from "../shader/prepare";
import { stagedPrints } from "../shader/staged";
import { UsageError } from "./errors";

/** What a call needs of an entry point. */
export interface Need {
  /** The stages whose entry points are worth trying. */
  readonly stages: readonly Stage[];
  /** Completes "`main` has no …". */
  readonly lack: string;
  isMet(shader: Shader): boolean;
  /** Decides between the entry points that meet it. */
  isPreferred?(shader: Shader): boolean;
}

const EVERY_STAGE: Stage[] = ["fragment", "vertex", "compute"];

export const PICTURE: Need = {
  stages: EVERY_STAGE,
  lack: "picture: a compute stage has one only if it writes a storage texture",
  isMet: ({ scene }) => scene.kind === "draw" || scene.picture !== undefined,
};

export const VERTICES: Need = {
  stages: ["fragment", "vertex"],
  lack: "vertex stage",
  isMet: ({ scene }) => scene.kind === "draw" && scene.geometry !== undefined,
  isPreferred: (shader) => printsIn(shader, "vertex"),
};

export const INVOCATIONS: Need = {
  stages: ["compute"],
  lack: "compute stage",
  isMet: ({ scene }) => scene.kind === "compute",
  isPreferred: (shader) => printsIn(shader, "compute"),
};

/** Any other stage meets it too, so that an export can say why that will not do. */
export const PRINTING_FRAGMENTS: Need = {
  stages: EVERY_STAGE,
  lack: "entry point",
  isMet: () => true,
  isPreferred: (shader) => printsIn(shader, "fragment"),
};

/** With no name, any storage buffer will do. An entry point that can write to it is preferred. */
export function storageNeed(name?: string): Need {
  const buffersOf = ({ variables }: Scene): Scene["variables"] =>
    variables.filter(({ space }) => space === "storage");
  return {
    stages: ["compute", "fragment", "vertex"],
    lack: `stage that uses ${name === undefined ? "a storage buffer" : `\`${name}\``}`,
    isMet: ({ scene }) =>
      name === undefined
        ? buffersOf(scene).length > 0
        : buffersOf(scene).some((variable) => variable.name === name),
    isPreferred: ({ scene }) =>
      buffersOf(scene).some((own) => own.isWritable && (name ?? own.name) === own.name),
  };
}

/**
 * Prepares the entry point that the request names, or else the first that meets the need. If none
 * does, that is the result's obstacle. Throws a UsageError if the one that was named does not.
 */
export function prepareFor(request: ShaderRequest, need: Need): Prepared {
  const usual = prepare(request);
  if (request.entry !== undefined) {
    if (usual.shader && !need.isMet(usual.shader))
      throw new UsageError(`\`${request.entry}\` has no ${need.lack}.`);
    return usual;
  }
  const names = need.stages.flatMap((wanted) =>
    usual.entryPoints.flatMap(({ name, stage }) => (stage === wanted ? name : [])),
  );
  let first: Prepared | undefined;
  for (const entry of names) {
    const prepared = entry === usual.entryPoints[0]?.name ? usual : prepare({ ...request, entry });
    const { shader } = prepared;
    // One that cannot be run might have met the need, so its reasons are given.
    if (!shader) return first ?? prepared;
    if (!need.isMet(shader)) continue;
    if (need.isPreferred?.(shader) ?? true) return prepared;
    first ??= prepared;
  }
  if (first ?? !usual.shader) return first ?? usual;
  const span = { file: request.file, start: 0, end: 0 };
  const message = `This file has no ${need.lack}.`;
  return { ...usual, shader: undefined, obstacle: { severity: "error", message, span } };
}

function printsIn({ program, scene, prints }: Shader, stage: Stage): boolean {
  const placed = prints.filter(({ within }) => within);
  return stagedPrints(program, scene, placed).some(
    ({ stages, passes }) => stages.includes(stage) && (passes?.includes(scene.entry) ?? true),
  );
}
