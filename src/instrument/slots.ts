import type { Program } from "../language/program";
import type { Supplies } from "../scene/scene";
import type { Edit } from "../text/edits";
import { lineBreaksOf } from "./patch";

// Everything is bound in group 0, since a shader's own numbers may collide or pass a device's limits.

export const CAPTURE_SLOT = 0;
export const MESH_SLOT = 1;

/** A resource can have no other attributes than these two. */
const BOUND_VAR = /@\s*(?:group|binding)\b[^;]*?\bvar\b|\bvar(?=\s*<\s*immediate\b)/g;
const IMMEDIATE = /(?<=\b(?:var|ptr)\s*<\s*)immediate\b/g;

/** The binding of each buffer, texture and sampler, by name. */
export function slotsOf({ variables, textures, samplers }: Supplies): Map<string, number> {
  const buffers = variables.filter(({ space }) => space !== "override");
  return new Map(
    [...buffers, ...textures, ...samplers].map(({ name }, index) => [name, MESH_SLOT + 1 + index]),
  );
}

/** Moves each resource to its slot, and makes an immediate a uniform. `code` has no comments. */
export function rebind({ globals }: Program, code: string, supplies: Supplies): Edit[] {
  const slots = slotsOf(supplies);
  const inOrder = globals.toSorted((a, b) => a.nameSyntax.span.start - b.nameSyntax.span.start);
  const moves = [...code.matchAll(BOUND_VAR)].map(({ 0: text, index: start }) => {
    const declared = inOrder.find(({ nameSyntax }) => nameSyntax.span.start > start);
    // What the scene lacks is never used, so any number will do.
    const slot = slots.get(declared?.name ?? "") ?? CAPTURE_SLOT;
    const moved = `@group(0) @binding(${slot}) ${lineBreaksOf(text)}var`;
    return { start, end: start + text.length, text: moved };
  });
  if (!code.includes("immediate")) return moves;
  const uniforms = [...code.matchAll(IMMEDIATE)].map(({ 0: text, index: start }) => ({
    start,
    end: start + text.length,
    text: "uniform",
  }));
  return [...moves, ...uniforms];
}
