import type { Notation } from "../../src/digits/format";
import { cellSide } from "../../src/report/cells";
import type { ValueFrame } from "../../src/scene/value-frame";
import type { Stage } from "../picture/framing";

/** In CSS pixels for each pixel of the font. Larger digits would only hide more of the colour. */
const LARGEST_SCALE = 3;

/** Device pixels for each pixel of the digit grid's font, or 0 while a cell is too small for it. */
export function gridScale(
  { room, framing }: Pick<Stage, "room" | "framing">,
  { scalar, size }: Pick<ValueFrame, "scalar" | "size">,
  notation: Notation | undefined,
): number {
  const fitting = Math.floor(framing.scale / cellSide(scalar, size, notation));
  const unit = Math.max(1, Math.floor(room.pixelRatio));
  return fitting < unit ? 0 : Math.min(fitting, LARGEST_SCALE * unit);
}
