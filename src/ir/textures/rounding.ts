import { type TexelFormatName, texelFormat } from "../../assets/texel-formats";
import { type Term, apply, clamp, constant, convert, div, mul, reinterpret } from "../../ops/term";
import { at } from "../../text/lists";

type Rounding = (value: Term, bits: number) => Term;

const greatest = (bits: number): number => 2 ** bits - 1;

function normalized(value: Term, low: number, steps: number): Term {
  // Through an integer, which has no -0 and takes a NaN as 0.
  const step = clamp(convert(apply("round", mul(value, steps)), "i32"), low * steps, steps);
  return div(convert(step, "f32"), steps);
}

const ROUNDINGS: Record<string, Rounding> = {
  unorm: (value, bits) => normalized(value, 0, greatest(bits)),
  snorm: (value, bits) => normalized(value, -1, greatest(bits - 1)),
  uint: (value, bits) => apply("min", value, greatest(bits)),
  sint: (value, bits) => clamp(value, -greatest(bits - 1) - 1, greatest(bits - 1)),
  float: (value, bits) => (bits === 16 ? convert(convert(value, "f16"), "f32") : value),
  ufloat: (value, bits) => {
    const half = reinterpret(convert(apply("max", value, 0), "f16"), "u32");
    return convert(reinterpret(apply("and", half, greatest(bits) << (15 - bits)), "f16"), "f32");
  },
};

const PACKED_WIDTHS: Partial<Record<string, number[]>> = {
  rgb10a2: [10, 10, 10, 2],
  rg11b10: [11, 11, 10],
};

/** What a texel reads as, once this RGBA has been stored in it. */
export function roundedTo(name: TexelFormatName, rgba: readonly Term[]): Term[] {
  const { channels, bytes, scalar } = texelFormat(name);
  const [, layout = "", coding = ""] = /^(.*\d)(\D+)$/.exec(name) ?? [];
  const rounding = ROUNDINGS[coding];
  if (!rounding) throw new RangeError(`${name} is not a storage format.`);
  return [0, 0, 0, 1].map((missing, channel) =>
    channel < channels
      ? rounding(at(rgba, channel), PACKED_WIDTHS[layout]?.[channel] ?? (bytes * 8) / channels)
      : constant(missing, scalar),
  );
}
