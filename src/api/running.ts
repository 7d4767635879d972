import { folderOf, joinPath } from "../dialects/paths";
import { ASKED_VALUE, askedValue } from "../headless/asked-value";
import { contentsOf } from "../headless/contents";
import { type Engine, cpuEngine } from "../headless/engine";
import { ShaderError } from "../headless/errors";
import { type Need, PICTURE, prepareFor, storageNeed } from "../headless/needs";
import { printAt } from "../headless/printout";
import { printoutData } from "../headless/printout-data";
import { ShaderFile, problemText } from "../headless/shader-file";
import { statisticsData } from "../headless/statistics-data";
import { type Subject, needOf } from "../headless/subject";
import { nameOf } from "../scene/paths";
import { numbersOf } from "../scene/value-frame";
import { SourceError } from "../text/diagnostic";
import { statisticsOf } from "../values/statistics";
import { namedValues } from "./named-values";
import type { State } from "./state";
import type { Picture, Printout, Result, Run, ValueChoice, ValuePicture } from "./wgsl-lens";

export function render(state: State): Promise<Picture> {
  return onCpu(state, PICTURE, async (file, engine) => {
    const { pixels, cappedLoops } = await engine.render();
    file.reportCapped(cappedLoops);
    return { width: file.moment.width, height: file.moment.height, pixels };
  });
}

export function renderValue(state: State, choice: ValueChoice): Promise<ValuePicture> {
  const [{ line, expression = "", pass = "last", part }, { request }] = [choice, state];
  const file =
    choice.file && choice.file !== request.file
      ? joinPath(folderOf(request.file), choice.file)
      : undefined;
  const take = async (
    own: ShaderFile,
    engine: Engine,
  ): Promise<Omit<ValuePicture, keyof Result>> => {
    const { frame, ...asked } = await askedValue(own, engine, { pass, part });
    const { width, height, size, counts: passes } = frame;
    const statistics = statisticsData(statisticsOf(frame), Number);
    return {
      width,
      height,
      expression: asked.expression,
      type: asked.type,
      size,
      values: numbersOf(frame),
      passes,
      statistics,
    };
  };
  return onCpu(state, ASKED_VALUE, take, { ...request, extraPrints: [{ file, line, expression }] });
}

export function print(state: State, subject: Subject): Promise<Printout> {
  return onCpu(state, needOf(subject), async (file, engine) => {
    const { color, prints, hazards } = printoutData(await printAt(file, engine, subject), Number);
    // Spelled as numbers, the values hold no strings.
    return { color, prints, hazards } as Omit<Printout, keyof Result>;
  });
}

export function run(state: State): Promise<Run<object>> {
  const variables = state.file.prepared.variables.filter(({ space }) => space === "storage");
  const left = new Map(
    variables.map((own) => [own.name, state.bytesOf(own).slice() as Uint8Array]),
  );
  return onCpu(state, storageNeed(), async (file, engine) => {
    const written = file.requireShader().scene.variables.filter(({ isWritable }) => isWritable);
    for (const [name, bytes] of await contentsOf(file, engine, written)) left.set(name, bytes);
    const storage = namedValues("storage buffer", variables, {
      bytesAt: ({ variable, offset }) =>
        (left.get(variable.name) ?? new Uint8Array()).subarray(offset),
      write(part) {
        throw new TypeError(`Cannot set \`${nameOf(part)}\` in a result. Set it on the shader.`);
      },
    });
    return { storage };
  });
}

/** The error that a shader with these faults ends a call with. */
export function failureOf({ problems }: ShaderFile): Error {
  const errors = problems.filter(({ severity }) => severity === "error");
  return new Error(errors.map(problemText).join("\n"));
}

/** The values are taken before anything is awaited, so later assignments do not reach this run. */
async function onCpu<T>(
  state: State,
  need: Need,
  work: (file: ShaderFile, engine: Engine) => Promise<T>,
  request = state.request,
): Promise<T & Result> {
  const file = new ShaderFile(prepareFor(request, need), state.moment);
  try {
    const { entry } = file.requireShader().scene;
    const guessed = [...file.guessed, ...state.partlyGuessed(entry)];
    const answer = await work(file, cpuEngine(file));
    return { ...answer, entry, guessed, diagnostics: file.problems };
  } catch (error) {
    if (error instanceof SourceError)
      file.report({ severity: "error", message: error.message, span: error.span });
    throw error instanceof SourceError || error instanceof ShaderError ? failureOf(file) : error;
  }
}
