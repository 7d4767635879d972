import type { Instrumented, StageModule } from "../instrument/instrumented";
import type { Moment, Scene } from "../scene/scene";
import { variableValue } from "../scene/values";
import { type Diagnostic, hasError } from "../text/diagnostic";
import { originalRange } from "../text/edits";
import { at } from "../text/lists";
import { excessFor, lackOf } from "./device";

/** An override follows nothing that changes, so any moment gives its value. */
const ANY_MOMENT: Moment = { width: 1, height: 1, time: 0 };

/**
 * Messages come from the user's own text, since a tap can hide an error or move it. There are no
 * stages if one of the messages is an error.
 */
export async function compileStages(
  device: GPUDevice,
  instrumented: Instrumented,
  modules: readonly StageModule[],
): Promise<{ stages?: GPUProgrammableStage[]; diagnostics: Diagnostic[] }> {
  const { original, entrySpan, scene } = instrumented;
  const refusal = lackOf(device, instrumented) ?? excessFor(device, instrumented);
  if (refusal) return { diagnostics: [{ severity: "error", message: refusal, span: entrySpan }] };

  const [own, ...edited] = await Promise.all([
    compile(device, original),
    ...modules.map(({ text }) => compile(device, text)),
  ]);
  const diagnostics = own.messages.map(({ type, message, offset, length, lineNum }) => ({
    severity: type,
    message,
    span: lineNum > 0 ? { ...entrySpan, start: offset, end: offset + length } : entrySpan,
  }));
  if (hasError(diagnostics)) return { diagnostics };

  const faults = modules.flatMap(({ map }, index) =>
    at(edited, index)
      .messages.filter(({ type }) => type === "error")
      .map(({ message, offset, length }): Diagnostic => {
        const range = originalRange(map, offset, offset + length);
        return {
          severity: "error",
          message: `WGSL Lens could not instrument this: ${message}`,
          span: range.end > original.length ? entrySpan : { ...entrySpan, ...range },
        };
      }),
  );
  // Modules share much of their text, and so would share a fault.
  const distinct = new Map(faults.map((fault) => [JSON.stringify(fault), fault]));
  if (faults.length > 0) return { diagnostics: [...diagnostics, ...distinct.values()] };
  const stages = modules.map((text, index) => stageOf(at(edited, index).module, text, scene));
  return { stages, diagnostics };
}

/** For a stage that is compiled when it is first needed, by when the user's own text has passed. */
export async function compileLater(
  device: GPUDevice,
  { scene }: Instrumented,
  text: StageModule,
): Promise<GPUProgrammableStage> {
  const { module, messages } = await compile(device, text.text);
  const fault = messages.find(({ type }) => type === "error");
  if (fault) throw new Error(`WGSL Lens could not instrument this: ${fault.message}`);
  return stageOf(module, text, scene);
}

async function compile(
  device: GPUDevice,
  code: string,
): Promise<{ module: GPUShaderModule; messages: readonly GPUCompilationMessage[] }> {
  // A broken shader is ordinary input, so its error is kept from the device's own handler.
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const [{ messages }] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  return { module, messages };
}

function stageOf(
  module: GPUShaderModule,
  { entry, overrideKeys }: StageModule,
  scene: Scene,
): GPUProgrammableStage {
  const keys = new Map(overrideKeys);
  const constants = scene.variables.flatMap((variable): [string, number][] => {
    const key = keys.get(variable.name);
    return key === undefined ? [] : [[key, at(variableValue(scene, variable, ANY_MOMENT), 0)]];
  });
  return { module, entryPoint: entry, constants: Object.fromEntries(constants) };
}
