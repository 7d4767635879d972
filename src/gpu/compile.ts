import type { Instrumented, StageModule } from "../instrument/instrumented";
import { type Diagnostic, hasError } from "../text/diagnostic";
import { originalRange } from "../text/edits";

export interface Modules {
  readonly vertex: GPUShaderModule;
  readonly fragment: GPUShaderModule;
}

/**
 * Messages come from the user's own text, since a tap can hide an error or move it. There are no
 * modules if one of the messages is an error.
 */
export async function compileModules(
  device: GPUDevice,
  instrumented: Instrumented,
): Promise<{ modules?: Modules; diagnostics: Diagnostic[] }> {
  const { original, entrySpan } = instrumented;
  const [own, vertex, fragment] = await Promise.all([
    compile(device, original),
    compile(device, instrumented.vertex.text),
    compile(device, instrumented.main.text),
  ]);
  const diagnostics = own.messages.map(({ type, message, offset, length, lineNum }) => ({
    severity: type,
    message,
    span: lineNum > 0 ? { ...entrySpan, start: offset, end: offset + length } : entrySpan,
  }));
  if (hasError(diagnostics)) return { diagnostics };

  const faults = (messages: readonly GPUCompilationMessage[], { map }: StageModule): Diagnostic[] =>
    messages
      .filter(({ type }) => type === "error")
      .map(({ message, offset, length }) => ({
        severity: "error",
        message: `WGSL Lens could not instrument this: ${message}`,
        span: { ...entrySpan, ...originalRange(map, offset, offset + length) },
      }));
  diagnostics.push(
    ...faults(vertex.messages, instrumented.vertex),
    ...faults(fragment.messages, instrumented.main),
  );
  if (hasError(diagnostics)) return { diagnostics };
  return { modules: { vertex: vertex.module, fragment: fragment.module }, diagnostics };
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
