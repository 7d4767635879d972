import { type Term, add, apply, choose, clamp, constant, convert } from "../../ops/term";
import { div, dot, less, mul, sub } from "../../ops/term";
import { at } from "../../text/lists";
import type { Sample, SampleOption, Slot } from "../code";
import type { Lowering } from "../context";
import { derivativeOf } from "../lower-operation";
import { type Face, faceOf, placeOn, slopeOn } from "./cube";
import { type Lookup, blend, clampedNumber, filtered, footprint } from "./footprint";
import type { Image } from "./image";

type Call = Omit<Sample, "kind" | "memory" | "results" | "body">;

/** The corners of a footprint, in the order that `textureGather` gives them. */
const GATHERED = [2, 3, 1, 0];
/** WGSL, `textureSampleBias`. */
const BIAS_LIMITS = [-16, 15.99] as const;

/** Any texture builtin that takes a sampler, as "Texel Filtering" in Vulkan defines it. */
export function lowerSample(context: Lowering, image: Image, call: Call): Slot[] {
  const { builder } = context;
  let results: Slot[] = [];
  const body = builder.nested(() => {
    results = sampled(context, image, call).map((from) => {
      const to = builder.slot(builder.scalarAt(from));
      builder.emit({ kind: "copy", to, from });
      return to;
    });
  });
  builder.emit({ kind: "sample", ...call, memory: image.memory, results, body });
  return results;
}

function sampled(context: Lowering, image: Image, call: Call): Slot[] {
  const { builder } = context;
  const { name, options } = call;
  const option = (role: SampleOption): Term[] | undefined =>
    options[role]?.map((slot) => builder.term(slot));
  const coordinates = call.coordinates.map((slot) => builder.term(slot));
  const face = image.traits.isCube ? faceOf(coordinates) : undefined;
  const isBase = name === "textureSampleBaseClampToEdge";
  const lookup: Lookup = {
    image,
    sampler: isBase ? { ...call.sampler, wrap: "clamp-to-edge" } : call.sampler,
    place: face ? placeOn(face, coordinates) : coordinates,
    offset: option("offset"),
    layer: layerOf(image, option("layer")?.[0]),
    face: face?.index,
    reference: option("reference")?.[0],
  };
  if (name.startsWith("textureGather")) {
    const channel = builder.constants.get(options.component?.[0] ?? -1) ?? 0;
    const { texels } = footprint(lookup, image.base);
    return builder.terms(GATHERED.map((corner) => at(at(texels, corner), channel)));
  }
  if (isBase || name === "textureSampleCompareLevel" || !image.texture.hasMips)
    return builder.terms(filtered(lookup, image.base));

  const slopes = (axis: "x" | "y"): Term[] =>
    option(`dd${axis}`) ??
    call.coordinates.map((from) => builder.term(derivativeOf(context, { ...call, from }, axis)));
  const [level, bias] = [option("level")?.[0], option("bias")?.[0]];
  const detail = level
    ? convert(level, "f32")
    : detailOf(image, [slopes("x"), slopes("y")], coordinates, face);
  const biased = bias ? add(detail, clamp(bias, ...BIAS_LIMITS)) : detail;
  return betweenLevels(
    context,
    lookup,
    clampedNumber(biased, 0, convert(sub(image.levelCount, 1), "f32")),
  );
}

/** The level at which a step to the next pixel is one texel long, along the axis where it is longer. */
function detailOf(image: Image, slopes: Term[][], coordinates: Term[], face?: Face): Term {
  const squares = slopes.map((slope) => {
    const step = (face ? slopeOn(face, coordinates, slope) : slope).map((along, axis) =>
      mul(along, convert(at(image.base.size, axis), "f32")),
    );
    return dot(step, step);
  });
  return mul(apply("log2", apply("max", ...squares)), 0.5);
}

function betweenLevels({ builder }: Lowering, lookup: Lookup, detail: Term): Slot[] {
  const inLevel = (index: Term): Term[] =>
    filtered(lookup, lookup.image.level(convert(index, "i32")));
  if ((lookup.sampler.mipFilter ?? lookup.sampler.filter) === "nearest")
    return builder.terms(inLevel(apply("ceil", sub(detail, 0.5))));
  const finer = apply("floor", detail);
  const [first, share] = [builder.terms(inLevel(finer)), sub(detail, finer)];
  const variables = first.map(() => builder.slot("f32"));
  builder.assign(variables, first);
  builder.branch(builder.slotOf(less(0, share)), () => {
    const fine = first.map((slot) => builder.term(slot));
    builder.assign(variables, builder.terms(blend(fine, inLevel(add(finer, 1)), share)));
  });
  return variables;
}

function layerOf({ base, traits }: Image, given: Term | undefined): Term {
  if (!given) return constant(0, "i32");
  const each = traits.isCube ? 6 : 1;
  const last = sub(div(at(base.size, 2), each), 1);
  const natural = convert(choose(less(given, 0), 0, given), "u32");
  return mul(convert(apply("min", natural, convert(last, "u32")), "i32"), each);
}
