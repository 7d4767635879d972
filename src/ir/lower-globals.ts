import type { Program, Value } from "../language/program";
import type { Scene } from "../scene/scene";
import { toVariable } from "../scene/variables";
import { SourceError } from "../text/diagnostic";
import { LIMITS, requireWithin } from "../text/limits";
import { at } from "../text/lists";
import type { Memory, Slot } from "./code";
import type { Binding, Lowering } from "./context";
import { lowerVariable } from "./lower-statement";
import { placeOver } from "./places";
import { workgroupSize } from "./shared-memory";
import { Image } from "./textures/image";

export interface Globals {
  readonly inputs: Map<string, Slot>;
  readonly memories: Memory[];
}

/** Binds each of these module-scope values, and gives those that come from outside the code. */
export function lowerGlobals(
  context: Lowering,
  program: Program,
  scene: Scene,
  used: ReadonlySet<Value>,
  globals: Globals = { inputs: new Map(), memories: [] },
): Globals {
  for (const value of program.globals) {
    if (!used.has(value) || value.kind === "const") continue;
    if (value.memory?.space === "private") lowerVariable(context, value);
    else context.bindings.set(value, bind(context, program, scene, value, globals));
  }
  return globals;
}

function bind(
  { builder }: Lowering,
  program: Program,
  scene: Scene,
  value: Value,
  { inputs, memories }: Globals,
): Binding {
  const { name, type, nameSyntax } = value;
  const [named, memory] = [{ name, span: nameSyntax.span }, memories.length];
  const sampler = scene.samplers.find((own) => own.name === name);
  if (sampler) return { handle: sampler };
  const texture = scene.textures.find((own) => own.name === name);
  if (texture) {
    const image = new Image(builder, memory, texture);
    memories.push({ kind: "texture", ...named, texture });
    inputs.set(name, at(image.inputs, 0));
    return { handle: image };
  }
  if (value.memory?.space === "workgroup" && scene.kind === "compute") {
    const { length, words } = workgroupSize(program, scene, value);
    memories.push({ kind: "workgroup", ...named, words });
    const all = memories.reduce((sum, own) => sum + (own.kind === "workgroup" ? own.words : 0), 0);
    requireWithin(LIMITS.workgroupMemory, 4 * all, `With \`${name}\`, the shader`, named.span);
    return { place: { start: 0, shared: { memory, length: builder.constant(length, "u32") } } };
  }
  const variable = toVariable(value);
  if (!variable) throw new SourceError(`The CPU engine cannot supply \`${name}\`.`, named.span);
  const slots = variable.space === "storage" ? [builder.slot("u32")] : builder.slotsFor(type);
  inputs.set(name, at(slots, 0));
  if (variable.space !== "storage")
    return value.memory ? { place: placeOver(slots, true) } : { slots };
  memories.push({ kind: "storage", ...named });
  return { place: { start: 0, shared: { memory, length: at(slots, 0) } } };
}
