import { bindingsOf } from "../../cpu/bindings";
import type { Bindings } from "../../cpu/shading";
import type { Code } from "../../ir/code";
import type { Moment, Scene } from "../../scene/scene";
import { textureLevels } from "../../scene/texels";
import { at } from "../../text/lists";
import { Lookups } from "./lookups";

/** What code is given at one moment, as the evaluator reads it. */
export interface Supply extends Pick<Bindings, "inputs" | "loopLimit"> {
  /** One for each memory. */
  readonly lookups: readonly Lookups[];
}

export function supplyOf(code: Code, scene: Scene, moment: Moment): Supply {
  const { inputs, memories, loopLimit } = bindingsOf(code, scene, moment);
  const lookups = code.memories.map((memory, index) => {
    const levels = memory.kind === "texture" ? textureLevels(memory.texture, moment) : [];
    return new Lookups(at(memories, index), levels);
  });
  return { inputs, lookups, loopLimit };
}
