import { layoutRows } from "../headless/layout";
import type { Variable } from "../scene/scene";
import { hasError } from "../text/diagnostic";
import { namedValues } from "./named-values";
import { toMoment, toRequest, toSubject, toValueChoice } from "./options";
import { failureOf, print, render, renderValue, run } from "./running";
import { State } from "./state";
import { createView } from "./view";
import type { Run, Shader, ShaderBuffer, ShaderOptions, Values } from "./wgsl-lens";

export function loadShader<Uniforms = Values, Overrides = Values, Storage = Values>(
  text: string,
  options: ShaderOptions = {},
): Shader<Uniforms, Overrides, Storage> {
  const state = new State(toRequest(text, options), toMoment(options));
  const { variables, entryPoints, diagnostics } = state.file.prepared;
  const isBroken = hasError(diagnostics);
  const fail = (): never => {
    throw failureOf(state.file);
  };
  const valuesIn = (noun: string, ...spaces: Variable["space"][]): unknown => {
    const own = variables.filter(({ space }) => spaces.includes(space));
    if (!isBroken) return namedValues(noun, own, state);
    const nothing = { keys: () => [], has: () => false, copy: () => ({}) };
    return createView(`${noun}s`, { ...nothing, get: fail, set: fail });
  };

  return Object.freeze<Shader<Uniforms, Overrides, Storage>>({
    uniforms: valuesIn("uniform", "uniform", "immediate") as Uniforms,
    overrides: valuesIn("override", "override") as Overrides,
    storage: valuesIn("storage buffer", "storage") as Storage,
    entryPoints: entryPoints.map(({ name, stage }) => ({ name, stage })),
    diagnostics: state.file.problems,
    buffers: () => (isBroken ? fail() : variables.flatMap((own) => bufferOf(state, own))),
    render: async () => render(state),
    renderValue: async (value) => renderValue(state, toValueChoice(value)),
    print: async (subject) => print(state, toSubject(subject)),
    run: async () => (await run(state)) as Run<Storage>,
  });
}

function bufferOf(state: State, variable: Variable): ShaderBuffer[] {
  const { name, space, binding } = variable;
  if (!binding || (space !== "uniform" && space !== "storage")) return [];
  const bytes = state.bytesOf(variable).slice();
  return [{ name, space, ...binding, bytes, layout: layoutRows(variable, bytes.length) }];
}
