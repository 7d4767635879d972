import type { Expression } from "../../language/program";
import { type TextureRole, textureSignature } from "../../ops/builtins/textures";
import { type Term, allOf, apply, constant, convert, div, less, sub } from "../../ops/term";
import type { Sampler } from "../../scene/resources";
import { at } from "../../text/lists";
import type { Operand, Slot } from "../code";
import type { Lowering } from "../context";
import { encoded } from "../shared-memory";
import type { Image } from "./image";
import { roundedTo } from "./rounding";
import { lowerSample } from "./sample";

type Call = Extract<Expression, { kind: "operation" }>;
type Arguments = Partial<Record<TextureRole, Operand>>;

/** An index that must be below a count. */
interface Limited {
  readonly index: Term;
  readonly count: Term;
}

/** `values` has the slots of each argument, and none for the texture and the sampler. */
export function lowerTextureCall(
  context: Lowering,
  call: Call,
  { image, sampler }: { readonly image: Image; readonly sampler?: Sampler },
  values: readonly (readonly Slot[])[],
): Slot[] {
  const { name, syntax, operands } = call;
  const parameters = textureSignature(name, image.texture.type)?.parameters ?? [];
  const args: Arguments = {};
  for (const [index, { type }] of operands.entries()) {
    const slots = at(values, index);
    if (slots.length > 0) args[at(parameters, index).role] = { type, slots };
  }
  if (sampler) {
    const { coordinates = [], ...options } = Object.fromEntries(
      Object.entries(args).map(([role, { slots }]) => [role, slots]),
    );
    return lowerSample(context, image, { name, span: syntax.span, sampler, coordinates, options });
  }
  const counts = (...terms: Term[]): Slot[] =>
    context.builder.terms(terms.map((term) => convert(term, "u32")));
  if (name === "textureNumLevels") return counts(image.levelCount);
  if (name === "textureNumSamples") return counts(constant(image.texture.samples, "u32"));
  if (name === "textureNumLayers")
    return counts(div(at(image.base.size, 2), image.traits.isCube ? 6 : 1));
  return lowerTexelCall(context, call, image, args);
}

/** Out of bounds, a load takes the last texel, layer or level, and a store is dropped. */
function lowerTexelCall(context: Lowering, call: Call, image: Image, args: Arguments): Slot[] {
  const { builder } = context;
  const limited = (role: TextureRole, counts: readonly Term[]): Limited[] =>
    (args[role]?.slots ?? []).map((slot, axis) => ({
      index: convert(builder.term(slot), "u32"),
      count: convert(at(counts, axis), "u32"),
    }));
  const clamped = ({ index, count }: Limited): Term =>
    convert(apply("min", index, sub(count, 1)), "i32");
  const levels = limited("level", [image.levelCount]);
  const level = levels[0] ? image.level(clamped(levels[0])) : image.base;
  const place = [...limited("coordinates", level.size), ...limited("layer", level.size.slice(2))];
  const samples = limited("sample", [constant(image.texture.samples, "u32")]);
  const bounds = [...levels, ...place, ...samples].map(({ index, count }) => less(index, count));

  let results: Slot[] = [];
  if (call.name === "textureDimensions") {
    results = builder.terms(
      level.size.slice(0, image.traits.axes).map((side) => convert(side, "u32")),
    );
  } else if (args.value) {
    const rgba = args.value.slots.map((slot) => builder.term(slot));
    const words = builder.terms(roundedTo(image.texture.format, rgba).map(encoded));
    builder.branch(builder.slotOf(allOf(bounds)), () => {
      const texel = image.texelAt(level, place.map(clamped));
      builder.emit({ kind: "put", memory: image.memory, texel, words });
    });
  } else results = builder.terms(image.fetch(level, place.map(clamped)));

  if (context.observed && bounds.length > 0) {
    builder.emit({
      kind: "check",
      hazard: "index",
      conditions: [builder.slotOf(apply("not", allOf(bounds)))],
      operands: [args.coordinates, args.layer, args.level ?? args.sample].filter((arg) => !!arg),
      results,
      span: call.syntax.span,
    });
  }
  return results;
}
