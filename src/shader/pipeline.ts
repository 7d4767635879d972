import { textOf } from "../assets/file";
import { nameOf } from "../dialects/paths";
import { toProblem } from "../dialects/places";
import { type Source, withAppendix } from "../dialects/source";
import { analyze } from "../language/analyze";
import type { FunctionDeclaration, Program } from "../language/program";
import type { PrintRequest } from "../prints/resolve";
import type { Stages } from "../scene/build";
import { MESH_CONTROL, readMesh } from "../scene/geometry";
import { listedPasses } from "../scene/passes";
import { type Choice, type Settings, guessed, toOption, usual } from "../scene/settings";
import { chooseEntry, entryPoint, fittingVertices } from "../scene/stages";
import { type Diagnostic, SourceError } from "../text/diagnostic";
import { showMesh, showOutputs } from "./added-stages";
import { borrow } from "./borrow";
import { plainFunctions } from "./functions/choices";
import { showFunction } from "./functions/show-function";
import { linkNamed } from "./gather";
import type { ShaderRequest } from "./prepare";

/** The user's text with whatever stage it lacks after it, and the stages of that text that run. */
export interface Pipeline {
  readonly source: Source;
  readonly program: Program;
  readonly stages: Stages;
  /** What an added stage prints of its own accord. */
  readonly readouts?: readonly PrintRequest[];
}

type Joined = Omit<Pipeline, "stages"> & { readonly vertex?: FunctionDeclaration };

/** The value of `scene:vertex` for the supplied stage that fills the picture. */
const FULL_SCREEN = "fullscreen";

/** Throws a SourceError if there is no such entry point. */
export function completePipeline(
  own: Omit<Pipeline, "stages">,
  name: string | undefined,
  settings: Settings,
  diagnostics: Diagnostic[],
  request: ShaderRequest,
): Pipeline {
  const functions = plainFunctions(own.program, own.source);
  const called = functions.find((plain) => plain.name === name);
  if (called) return showing(own, called, settings);
  const listed = listedPasses(own.program, settings);
  const entry = chooseEntry(own.program, name ?? listed.at(-1)?.name, functions);
  if (entry.stage === "compute") {
    const passes = listed.includes(entry) ? listed : undefined;
    return { ...own, stages: { entry: entry.name, main: entry, passes, options: [] } };
  }
  if (entry.stage === "vertex") {
    const added = showOutputs(own.program, entry);
    const { source, program } = extended(own.source, added.text, entry);
    const [main, vertex] = [entryPoint(program, added.name), entryPoint(program, entry.name)];
    const stages = { entry: entry.name, main, vertex, target: added.target, options: [] };
    return { source, program, stages };
  }

  const fitting = fittingVertices(own.program, entry);
  const choices = [...fitting.map((vertex) => vertex.name), FULL_SCREEN];
  const read = (text: string): Joined => {
    const other = linkNamed(request, text, () => {
      const file = settings.file(text);
      return file && textOf(file);
    });
    if (other) return borrowed(own.source, other, entry);
    if (choices.includes(text))
      return { ...own, vertex: fitting.find((vertex) => vertex.name === text) };
    throw new RangeError(
      `Choose from ${choices.join(", ")}, or give a WGSL file's path in quotes.`,
    );
  };
  const [first = FULL_SCREEN] = choices;
  const choice: Choice<Joined> =
    settings.given("scene:vertex", read) ?? guessed(read(first), first);
  const spec = {
    name: "scene:vertex",
    label: "vertex stage",
    control: { choices, extensions: ["wgsl", "wesl"] },
  };
  const options = [toOption(spec, choice)];

  let joined = choice.value;
  if (!joined.vertex && settings.given("scene:mesh", (text) => readMesh(text, settings))) {
    const added = showMesh(own.program, entry);
    const { source, program } = extended(own.source, added.text, entry);
    joined = { source, program, vertex: entryPoint(program, added.name) };
  } else if (!joined.vertex) {
    options.push(
      toOption({ name: "scene:mesh", label: "mesh", control: MESH_CONTROL }, usual("none")),
    );
    if (fitting.length === 0 && own.program.functions.some(({ stage }) => stage === "vertex")) {
      const message = `No vertex stage here gives all the inputs of \`${entry.name}\`, so a full-screen one is supplied.`;
      diagnostics.push({ severity: "info", message, span: entry.nameSyntax.span });
    }
  }
  const { source, program, vertex } = joined;
  return {
    source,
    program,
    stages: { entry: entry.name, main: entryPoint(program, entry.name), vertex, options },
  };
}

function showing(
  own: Omit<Pipeline, "stages">,
  called: FunctionDeclaration,
  settings: Settings,
): Pipeline {
  const added = showFunction(own.program, own.source.code, called);
  const { span } = called.nameSyntax;
  const refusal = `\`${called.name}\` cannot be previewed by itself, as a fragment stage calls it.`;
  const { source, program } = extended(own.source, added.text, called, refusal);
  const main = entryPoint(program, added.name);
  const offset = main.body.statements.at(-1)?.span.start ?? 0;
  settings.preset(added.presets, span);
  return {
    source,
    program,
    stages: { entry: called.name, main, shownFunction: added.shown, options: [] },
    readouts: added.readouts.map(({ local, label }) => ({
      text: local,
      written: label,
      span,
      offset,
      ownLine: true,
    })),
  };
}

function borrowed(own: Source, other: Source, fragment: FunctionDeclaration): Joined {
  const { text, link } = other;
  const fault = [...(link?.diagnostics ?? []), ...analyze("", text).diagnostics].find(
    ({ severity }) => severity === "error",
  );
  if (fault) {
    const { file, line, message } = toProblem(other, fault);
    const where = file === other.file ? `its line ${line}` : `line ${line} of ${nameOf(file)}`;
    throw new Error(`On ${where}: ${message}`);
  }
  const { source, program } = extended(own, borrow(own.text, text), fragment);
  const fitting = fittingVertices(program, entryPoint(program, fragment.name));
  const vertex = fitting.find(({ span }) => span.start >= own.text.length);
  if (vertex) return { source, program, vertex };
  throw new Error(`It has no vertex stage that gives all the inputs of \`${fragment.name}\`.`);
}

function extended(
  own: Source,
  text: string,
  { nameSyntax }: FunctionDeclaration,
  refusal = "The other stage cannot be added to this file.",
): Omit<Pipeline, "stages"> {
  const source = withAppendix(own, text, nameSyntax.span);
  const { program, diagnostics } = analyze(source.file, source.text);
  if (program) return { source, program };
  const reason = diagnostics.find(({ severity }) => severity === "error")?.message ?? "";
  throw new SourceError(`${refusal} ${reason}`, nameSyntax.span);
}
