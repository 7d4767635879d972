import { exitsOf } from "../language/exits";
import { usesOf } from "../language/flow";
import type { FunctionDeclaration, Program } from "../language/program";
import { loopsOf } from "../language/walk";
import { type Print, canRunIn, snippetsReached } from "../prints/print";
import { volumeOf } from "../scene/dispatch";
import { parameterFields } from "../scene/fields";
import type { Scene } from "../scene/scene";
import { cached } from "../text/cached";
import { SourceError } from "../text/diagnostic";
import { LIMITS, requireWithin } from "../text/limits";
import { at } from "../text/lists";
import { Builder } from "./builder";
import type { Code, Routine } from "./code";
import type { Anchor, Lowering, NumberedPrint, Resource } from "./context";
import { effectsOf } from "./effects";
import { lowerSnippets } from "./lower-expression";
import { type Globals, lowerGlobals } from "./lower-globals";
import { lowerBlock } from "./lower-statement";
import { throughPointer } from "./places";
import { type Owner, type Stepping, keepLocals, markSite } from "./sites";

const BUILTIN_INPUTS =
  /^(position|front_facing|sample_mask|num_workgroups|(vertex|instance|primitive|sample)_index|((local|global)_invocation|workgroup)_(id|index))$/;

/**
 * Lowers an entry point. Given prints, even none, the code also reports hits and hazards.
 * Throws a SourceError that names any construct which the IR cannot hold.
 */
export function lower(
  { program, scene }: { readonly program: Program; readonly scene: Scene },
  entry: FunctionDeclaration,
  prints?: readonly Print[],
  stepping?: Stepping,
): Code {
  requireRunnable(scene, entry);
  const builder = new Builder();
  const observed = prints && byAnchor(prints, entry);
  const context = newLowering(program, { builder, observed, stepping }, scene.helpers);
  if (stepping) stepping.context = context;

  let globals: Globals = { inputs: new Map(), memories: [] };
  const { values } = usesOf([entry, ...snippetsReached(entry, prints ?? [])]);
  const body = builder.detached(() => {
    const from = { scope: program.scope, offset: 0 };
    markSite(context, { kind: "quiet", span: entry.nameSyntax.span, from });
    globals = lowerGlobals(context, program, scene, values);
    lowerSnippets(context, context.observed?.get("start") ?? []);
    builder.emit({ kind: "call", routine: context.routineFor(entry), span: entry.nameSyntax.span });
  });

  const { parameters, result } = context.routineFor(entry);
  const code = codeFrom(context, { ...globals, parameters: parameters.flat(), result, body });
  if (scene.kind === "compute" && effectsOf(code).waiting.size > 0) {
    const numbers = code.scalars.length * volumeOf(scene.workgroupSize);
    requireWithin(LIMITS.waiting, numbers, "A workgroup", entry.nameSyntax.span);
  }
  return code;
}

/** What has been lowered so far. A watch may be lowered later, and leaves this code as it is. */
export function codeFrom(
  { builder, lent, loops, derivatives }: Lowering,
  own: Globals & Pick<Code, "parameters" | "result" | "body">,
): Code {
  return {
    ...own,
    scalars: [...builder.scalars],
    constants: new Map(builder.constants),
    lent: [...lent],
    labelCount: builder.labelCount,
    loopCount: loops.size,
    derivatives,
  };
}

export function newLowering(
  program: Program,
  given: Pick<Lowering, "builder" | "observed" | "stepping">,
  helpers: readonly string[] = [],
): Lowering {
  const routines = new Map<string, Routine>();
  const context: Lowering = {
    ...given,
    bindings: new Map(),
    loops: new Map(loopsOf(program).map((loop, index) => [loop, index])),
    lent: new Set(),
    derivatives: [],
    routineFor: (declaration, resources = [], call) => {
      const { builder } = given;
      const outer = builder.blamed;
      // A helper is lowered anew for each call, which is the only line that the user has for it.
      builder.blamed = helpers.includes(declaration.name) ? (outer ?? call) : undefined;
      const key = [declaration.name, builder.blamed?.start, ...resources.map(nameOf)]
        .join()
        .replace(/,+$/, "");
      const routine = cached(routines, key, () => lowerRoutine(context, declaration, resources));
      builder.blamed = outer;
      return routine;
    },
  };
  return context;
}

function requireRunnable(scene: Scene, entry: FunctionDeclaration): void {
  const unknown = parameterFields(entry).find(
    ({ io }) => io.builtin && !BUILTIN_INPUTS.test(io.builtin),
  );
  const invocations = scene.kind === "compute" ? volumeOf(scene.workgroupSize) : 1;
  const { span } = entry.nameSyntax;
  if (unknown)
    throw new SourceError(`The CPU engine cannot supply \`${unknown.io.builtin ?? ""}\`.`, span);
  requireWithin(LIMITS.workgroupSize, invocations, `A workgroup of ${invocations}`, span);
}

function nameOf(resource: Resource | undefined): string | number {
  if (!resource) return "";
  if ("shared" in resource) return resource.shared.memory;
  return "memory" in resource.handle ? resource.handle.memory : resource.handle.name;
}

function lowerRoutine(
  context: Lowering,
  declaration: FunctionDeclaration,
  resources: readonly (Resource | undefined)[],
): Routine {
  const { builder, bindings } = context;
  const parameters = declaration.parameters.map((parameter, index) => {
    const { type } = parameter;
    const resource = resources[index];
    if (resource && "handle" in resource) {
      bindings.set(parameter, resource);
      return [];
    }
    const slots = type.kind === "pointer" ? [builder.slot("u32")] : builder.slotsFor(type);
    bindings.set(
      parameter,
      type.kind === "pointer"
        ? { place: throughPointer(at(slots, 0), resource?.shared) }
        : { slots },
    );
    return slots;
  });
  const result = builder.slotsFor(declaration.result);
  const owner: Owner = { declaration, locals: new Map(), result };
  const { scope, span } = declaration.body;
  const body = builder.detached(() => {
    builder.block((label) => {
      lowerBlock(context, declaration.body, { owner, scope, return: label });
      // A guard can end a loop that would only have left by `return`.
      builder.assign(result, builder.zeros(result));
      if (!context.stepping || !exitsOf(declaration.body).has("next")) return;
      const brace = { ...span, start: span.end - 1 };
      markSite(context, {
        kind: "statement",
        span: brace,
        from: { scope, offset: span.end },
        owner,
      });
    });
  });
  keepLocals(context, owner);
  return { name: declaration.name, parameters, result, body };
}

function byAnchor(prints: readonly Print[], { stage }: FunctionDeclaration): Lowering["observed"] {
  const anchored = new Map<Anchor, NumberedPrint[]>();
  for (const [index, print] of prints.entries()) {
    if (!canRunIn(print, stage)) continue;
    for (const anchor of anchorsOf(print))
      cached(anchored, anchor, () => []).push({ print, index });
  }
  return anchored;
}

function anchorsOf({ placement }: Print): readonly Anchor[] {
  if (placement.kind === "around") return placement.carriers;
  if (placement.kind === "with") return [placement.carrier];
  return [placement.kind === "point" ? placement.block : "start"];
}
