import COUNTED_STOPS_WGSL from "./counted-stops.wgsl";
import FRAGMENTS_WGSL from "./fragments.wgsl";
import FRAMES_WGSL from "./frames.wgsl";
import GUARDS_WGSL from "./guards.wgsl";
import type { Guarding, StageModule } from "./instrumented";
import INVOCATIONS_WGSL from "./invocations.wgsl";
import PROBES_WGSL from "./probes.wgsl";
import QUICK_GUARDS_WGSL from "./quick-guards.wgsl";
import VALUES_WGSL from "./values.wgsl";

/**
 * What a main stage is compiled for. The edited text is the same for all, and only the routines
 * that it calls differ, so a compiler drops whatever a role leaves empty.
 */
export type Role = "frame" | "probe" | "values";

const ROUTINES: Record<Role, readonly string[]> = {
  frame: [FRAMES_WGSL],
  probe: [PROBES_WGSL, FRAGMENTS_WGSL, INVOCATIONS_WGSL],
  values: [VALUES_WGSL],
};

/** `shared` is a main stage that lacks only the routines of a role. It is given those of a probe. */
export function withRoles(shared: StageModule): StageModule {
  const text = shared.text + routinesOf("probe", shared.guarding);
  return { ...shared, text, sharedLength: shared.text.length };
}

/** A stage with no roles is the same in all. */
export function inRole(module: StageModule, role: Role): StageModule {
  const { text, sharedLength, guarding } = module;
  if (sharedLength === undefined) return module;
  return { ...module, text: text.slice(0, sharedLength) + routinesOf(role, guarding) };
}

function routinesOf(role: Role, guarding: Guarding): string {
  const isQuick = role === "frame" && guarding !== "exact";
  const guards = isQuick ? [QUICK_GUARDS_WGSL] : [GUARDS_WGSL, COUNTED_STOPS_WGSL];
  const constant = `const lens_has_guards = ${String(guarding !== "none")};`;
  return ["\n", ...ROUTINES[role], ...guards, constant].join("\n");
}
