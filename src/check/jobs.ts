import { readsLeftovers } from "../cpu/bindings";
import { codeOf } from "../cpu/stage";
import { inputText } from "../scene/input-text";
import type { DrawScene, Moment, Scene } from "../scene/scene";
import { isOverride } from "../scene/values";
import { vertexData } from "../scene/vertex-data";
import { inputsReadBy, placingInputs } from "../shader/inputs-read";
import { type Shader, prepare } from "../shader/prepare";
import { entriesOf } from "../shader/staged";
import { claimsOf, forChecking } from "./claims/claims";
import { dependenceOn } from "./claims/dependence";
import { type Brief, goalsOf } from "./claims/goal";
import { dependenceOnOverrides, shapingOverrides, withLooseOverrides } from "./claims/overrides";
import type { Finding } from "./conclude";
import { choicesAt, namesOf, pinned, pointsToTry, rangedIn } from "./search/ranged";
import { searchInvocations } from "./stages/invocations";
import { searchPixels } from "./stages/pixels";
import { searchVertices } from "./stages/vertices";
import type { Choice } from "./verdict";

/** One search, and what it has found so far. */
export interface Job {
  readonly findings: readonly Finding[];
  readonly steps: Iterator<undefined>;
}

/** One choice of the overrides that a shader is prepared for. */
interface Variant {
  readonly overrides: readonly Choice[];
  /** Why nothing is proved of a claim that depends on the overrides with these names. */
  readonly gap?: { readonly reason: string; readonly names: readonly string[] };
  /** The first has all the claims. */
  readonly isFirst: boolean;
}

const KEEPS = "Only the first frame was checked, and later ones read what it leaves in memory.";
const UNREAD_RANGE = "A `@range` could not be read, so its values were not covered.";

/** Some overrides are fixed when a shader is prepared, so each value that is tried has its own. */
export function jobsOf(shader: Shader, moment: Moment): Job[] {
  const { request } = shader;
  const ranged = rangedIn(shapingOverrides(shader));
  if (ranged.length === 0) return stageJobs(shader, moment, { overrides: [], isFirst: true });
  const { points, isAll } = pointsToTry(ranged);
  const names = ranged.map(({ input }) => input.variable);
  const sampled = `Only some values of ${namesOf(ranged)} were tried, since an override that gives a size or another override is not bounded over a range.`;
  return points.flatMap((point, index) => {
    const overrides = choicesAt(ranged, point, moment);
    const chosen = overrides.map(
      ({ input, components }) => `${input.name}=${inputText(input.type, components)}`,
    );
    const variant = prepare({ ...request, settings: [...(request.settings ?? []), ...chosen] });
    const reason = variant.shader ? sampled : `The shader cannot be run with ${chosen.join(", ")}.`;
    return stageJobs(variant.shader ?? shader, moment, {
      overrides: variant.shader ? overrides : [],
      gap: variant.shader && isAll ? undefined : { reason, names },
      isFirst: index === 0,
    });
  });
}

function stageJobs(given: Shader, moment: Moment, { overrides, gap, isFirst }: Variant): Job[] {
  const shader = forChecking(withLooseOverrides(given));
  const { program, scene } = shader;
  const entries = entriesOf(program, scene).map(({ name }) => name);
  const keeps =
    scene.keeps &&
    readsLeftovers(
      scene,
      entries.map((name) => codeOf(program, scene, name, shader)),
    );
  const limit = shader.hasUnreadRange ? UNREAD_RANGE : keeps ? KEEPS : undefined;
  return entries.flatMap((entry, index) => {
    // A fragment's inputs come from the vertex stage, which is listed after it, and a pass's from those before.
    const feeders = scene.kind === "compute" ? entries.slice(0, index + 1) : entries.slice(index);
    const inputs = inputsReadBy(shader, feeders, shader.assertions);
    const ranged = rangedIn(inputs.filter((input) => !isOverride(input)));
    const isInGap = gap ? dependenceOnOverrides(shader, entry, gap.names) : () => false;
    const claims = claimsOf(shader, entry).filter((claim) => isFirst || !gap || isInGap(claim));
    const isInFirstFrame = keeps || runsOnce(scene, entry);
    const searched = isInFirstFrame ? { ...moment, step: 0 } : moment;
    return briefsOf({ shader, moment: searched, ranged, goals: goalsOf(claims) }, entry).map(
      (brief) => ({
        findings: brief.goals.map((goal) => ({
          goal,
          overrides,
          limit: limit ?? (isInGap(goal.claim) ? gap?.reason : undefined),
          skipsHidden: mayHide(scene) && entry === scene.fragment,
          isInFirstFrame,
        })),
        steps: stepsOf(brief, entry),
      }),
    );
  });
}

/** Some ranges are hard to cover. For a claim that cannot depend on them, one value stands for all. */
function briefsOf(brief: Brief, entry: string): Brief[] {
  const { shader, ranged, goals } = brief;
  const isFragment = shader.scene.kind === "draw" && entry === shader.scene.fragment;
  const inputs = isFragment ? placingInputs(shader) : shader.scene.inputs;
  const hard = ranged.filter(({ input }) => inputs.includes(input));
  if (pointsToTry(hard).isAll) return [brief];
  const varied = hard.map(({ input }) => input);
  const depends = dependenceOn(shader, entry, varied);
  return [
    { ...brief, goals: goals.filter(({ claim }) => depends(claim)) },
    {
      ...brief,
      goals: goals.filter(({ claim }) => !depends(claim)),
      ranged: pinned(ranged, varied),
    },
  ];
}

function* stepsOf(brief: Brief, entry: string): Generator<undefined> {
  const { scene } = brief.shader;
  if (brief.goals.length === 0) return;
  if (scene.kind === "compute") yield* searchInvocations(brief, scene, entry);
  else if (scene.geometry?.vertex === entry) yield* searchVertices(brief, scene.geometry);
  else yield* searchPixels(brief, scene);
}

function runsOnce(scene: Scene, entry: string): boolean {
  const passes = scene.kind === "compute" && scene.keeps ? scene.passes : undefined;
  return passes?.some((pass) => pass.entry === entry && pass.isOnce) ?? false;
}

/** Whether it has more than one triangle. */
function mayHide(scene: Scene): scene is DrawScene {
  const geometry = scene.kind === "draw" && scene.geometry;
  return geometry ? vertexData(geometry).indices.length * geometry.instances > 3 : false;
}
