import draw from "./draw.wgsl";
import font from "./font.wgsl";
import format from "./format.wgsl";

/** `lens_glyph_lit` and its table. It stands alone. */
export const FONT_WGSL: string = font;

/** `lens_format`, from raw bits to characters. It stands alone. */
export const FORMAT_WGSL: string = format;

/** The font, the formatter, and the entry points that draw a label with them. */
export const DIGITS_WGSL: string = [font, format, draw].join("\n");

/** The values of the `lens_kind_` constants. */
export const KIND_CODES = {
  f32: 0,
  i32: 1,
  u32: 2,
  bool: 3,
  text: 4,
  fill: 5,
  hex: 6,
  binary: 7,
} as const;

/** How many characters a `lens_Text` holds. */
export const TEXT_CAPACITY = 16;
