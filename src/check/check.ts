import { readsLeftovers } from "../cpu/bindings";
import { codeOf } from "../cpu/stage";
import { inputText } from "../scene/input-text";
import type { Moment } from "../scene/scene";
import { inputsReadBy } from "../shader/inputs-read";
import { type Shader, prepare } from "../shader/prepare";
import { entriesOf } from "../shader/staged";
import { claimsOf, forChecking } from "./claims";
import { type Finding, conclude } from "./conclude";
import { searchInvocations } from "./invocations";
import { type Brief, goalsOf } from "./goal";
import { choicesAt, isOverride, namesOf, pointsToTry, rangedIn } from "./ranged";
import { Search } from "./search";
import type { Choice, Verdict } from "./verdict";
import { searchVertices } from "./vertices";

interface Job {
  readonly findings: readonly Finding[];
  readonly steps: Iterator<undefined>;
}

/** How long one stage is searched before another has its turn. */
const TURN_MS = 20;

const KEEPS = "Only the first frame was checked, and later ones read what it leaves in memory.";
const UNREAD_RANGE = "A `@range` could not be read, so its values were not covered.";

/** Gives verdicts on the assertions and hazards of one text, under some of its entry points. */
export class Check {
  private readonly jobs: readonly Job[];
  private isOver = false;

  /** Throws a SourceError if the CPU engine cannot run one of them. */
  constructor(
    private readonly shaders: readonly Shader[],
    moment: Moment,
  ) {
    this.jobs = shaders.flatMap((shader) => jobsOf(shader, moment));
  }

  /** So far. Nothing is proved before its search has come to an end. */
  get verdicts(): Verdict[] {
    const findings = this.jobs.flatMap((job) => job.findings);
    return conclude(this.shaders, findings, this.isOver);
  }

  /** Yields between runs, until all is decided or the time is spent. */
  *steps(milliseconds: number): Generator<undefined> {
    const deadline = Date.now() + milliseconds;
    const waiting = [...this.jobs];
    for (let job = waiting.shift(); job && Date.now() < deadline; job = waiting.shift()) {
      const end = Math.min(Date.now() + TURN_MS, deadline);
      let isDone = false;
      while (!isDone && Date.now() < end) {
        isDone = job.steps.next().done ?? false;
        yield;
      }
      if (!isDone) waiting.push(job);
    }
    this.isOver = true;
  }
}

/** An override is fixed when a shader is prepared, so each value that is tried has its own. */
function jobsOf(shader: Shader, moment: Moment): Job[] {
  const { request } = shader;
  const ranged = rangedIn(shader.scene.inputs.filter(isOverride));
  if (ranged.length === 0) return stageJobs(shader, moment, []);
  const { points, isAll } = pointsToTry(ranged);
  const sampled = `Only some values of ${namesOf(ranged)} were tried, since an override is not bounded over a range.`;
  return points.flatMap((point) => {
    const overrides = choicesAt(ranged, point, moment);
    const chosen = overrides.map(
      ({ input, components }) => `${input.name}=${inputText(input.type, components)}`,
    );
    const variant = prepare({ ...request, settings: [...(request.settings ?? []), ...chosen] });
    if (variant.shader)
      return stageJobs(variant.shader, moment, overrides, isAll ? undefined : sampled);
    return stageJobs(shader, moment, [], `The shader cannot be run with ${chosen.join(", ")}.`);
  });
}

function stageJobs(
  given: Shader,
  moment: Moment,
  overrides: readonly Choice[],
  limit?: string,
): Job[] {
  const shader = forChecking(given);
  const { program, scene } = shader;
  const entries = entriesOf(program, scene).map(({ name }) => name);
  const keeps =
    scene.keeps &&
    readsLeftovers(
      scene,
      entries.map((name) => codeOf(program, scene, name, shader)),
    );
  return entries.map((entry, index) => {
    // A fragment's inputs come from the vertex stage, which is listed after it, and a pass's from those before.
    const feeders = scene.kind === "compute" ? entries.slice(0, index + 1) : entries.slice(index);
    const inputs = inputsReadBy(shader, feeders, shader.assertions);
    const ranged = rangedIn(inputs.filter((input) => !isOverride(input)));
    const goals = goalsOf(claimsOf(shader, entry));
    return {
      findings: goals.map((goal) => ({
        goal,
        overrides,
        limit: shader.hasUnreadRange ? UNREAD_RANGE : (limit ?? (keeps ? KEEPS : undefined)),
      })),
      steps: stepsOf({ shader, moment, ranged, goals }, entry),
    };
  });
}

function* stepsOf(brief: Brief, entry: string): Generator<undefined> {
  const { scene } = brief.shader;
  if (brief.goals.length === 0) return;
  if (scene.kind === "compute") yield* searchInvocations(brief, scene, entry);
  else if (scene.geometry?.vertex === entry) yield* searchVertices(brief, scene.geometry);
  else yield* new Search(brief, scene).steps();
}
