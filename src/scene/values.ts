import { convertKnown } from "../ops/fold";
import { scalarsOf } from "../ops/types";
import { fromWord } from "../ops/words";
import { at } from "../text/lists";
import type { Input, Live, Moment, Scene, Variable } from "./scene";

/** Frames are counted from the time, so that scrubbing to a time always gives the same picture. */
const FRAME_RATE = 60;

const LIVE_VALUES: Record<Live, (moment: Moment) => number> = {
  time: ({ time }) => time,
  frame: ({ time }) => Math.floor(time * FRAME_RATE),
  frameTime: () => 1 / FRAME_RATE,
  width: ({ width }) => width,
  height: ({ height }) => height,
  aspect: ({ width, height }) => width / height,
  mouseX: ({ mouse, width }) => mouse?.[0] ?? width / 2,
  mouseY: ({ mouse, height }) => mouse?.[1] ?? height / 2,
};

export function inputValue({ type, components }: Input, moment: Moment): number[] {
  return scalarsOf(type).map((scalar, index) => {
    const component = at(components, index);
    if (typeof component === "number") return fromWord(component, scalar);
    return Number(convertKnown(LIVE_VALUES[component](moment), "abstract-float", scalar));
  });
}

export function variableValue(scene: Scene, { name }: Variable, moment: Moment): number[] {
  return scene.inputs.flatMap((input) =>
    input.variable === name ? inputValue(input, moment) : [],
  );
}

/** Whether anything that the shader reads follows one of these. */
export function follows(scene: Scene, ...wanted: Live[]): boolean {
  return scene.inputs.some(({ components }) => wanted.some((live) => components.includes(live)));
}
