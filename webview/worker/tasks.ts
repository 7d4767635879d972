import { CpuRenderer } from "../../src/cpu/renderer";
import type { InputOf, PartOf, Subject, Task, TaskName } from "../../src/protocol/worker";
import { type Shader, prepare } from "../../src/shader/prepare";
import { type Diagnostic, attempt } from "../../src/text/diagnostic";
import { causeAt, differences } from "./differences";
import { hazards, hazardsAt } from "./hazards";
import { bound, tile } from "./prove";
import { colors, invocation, probe, readBuffer, vertices } from "./questions";
import { render } from "./render";
import type { Steps } from "./steps";
import { valueFrame } from "./values";
import { survey, verdicts } from "./verdicts";

type Handlers = {
  [Name in TaskName]: (shader: Shader, input: InputOf<Name>) => Steps<PartOf<Name>>;
};

const HANDLERS: Handlers = {
  check,
  probe,
  colors,
  vertices,
  invocation,
  readBuffer,
  render,
  valueFrame,
  tile,
  bound,
  hazards,
  hazardsAt,
  differences,
  causeAt,
  verdicts,
  survey,
};

export function stepsOf<Name extends TaskName>(task: Task<Name>): Steps<PartOf<Name>> {
  return HANDLERS[task.name](shaderOf(task.subject), task.input);
}

/** The picture's shader, and a peek each for the pointer and the cursor, take turns. */
const MOST_PREPARED = 3;

/** The latest used comes first. */
let prepared: { revision: number; shader: Shader }[] = [];

function shaderOf({ revision, request }: Subject): Shader {
  const shader =
    prepared.find((own) => own.revision === revision)?.shader ?? prepare(request).shader;
  if (!shader) throw new Error("The worker could not prepare the shader.");
  const others = prepared.filter((own) => own.revision !== revision);
  prepared = [{ revision, shader }, ...others].slice(0, MOST_PREPARED);
  return shader;
}

/** Finds what the CPU engine cannot run, as compiling does for the GPU. */
function check(shader: Shader): Steps<PartOf<"check">> {
  const diagnostics: Diagnostic[] = [];
  const moment = { width: 1, height: 1, time: 0 };
  const renderer = attempt(
    diagnostics,
    () => new CpuRenderer(shader.program, shader.scene, moment, shader),
  );
  return [{ diagnostics, isWhole: renderer?.isWhole ?? false }];
}
