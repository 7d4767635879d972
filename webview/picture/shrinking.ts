import type { Moment, Pixel } from "../../src/scene/scene";
import { type Size, shrunk } from "./framing";

// The view's pin and mouse are pixels of the whole picture, so they keep their place at any size.

export function shrunkMoment(moment: Moment & Size, longest: number): Moment & Size {
  const whole = moment.whole ?? { width: moment.width, height: moment.height };
  const size = shrunk(moment, longest);
  return { ...moment, ...size, whole, mouse: moment.mouse && carried(moment.mouse, moment, size) };
}

export function fromWhole(pixel: Pixel, size: Size): Pixel {
  return carried(pixel, size.whole ?? size, size);
}

export function toWhole(pixel: Pixel, size: Size): Pixel {
  return carried(pixel, size, size.whole ?? size);
}

/** The pixel that holds this one's middle. */
function carried([x, y]: Pixel, from: Size, to: Size): Pixel {
  return [
    Math.floor(((x + 0.5) * to.width) / from.width),
    Math.floor(((y + 0.5) * to.height) / from.height),
  ];
}
