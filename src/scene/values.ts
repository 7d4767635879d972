import { withoutNoise } from "../assets/shapes";
import { convertKnown } from "../ops/fold";
import { scalarsOf, typeName } from "../ops/types";
import { fromWord } from "../ops/words";
import { at } from "../text/lists";
import { DEFAULT_CAMERA, cameraMatrices, eyeOf } from "./camera";
import type {
  Camera,
  CameraMatrix,
  Component,
  Extent,
  Input,
  InputValues,
  Live,
  Moment,
  Scene,
  Signal,
  Variable,
} from "./scene";

/** What can change while nothing is set. */
export type Topic = "clock" | "size" | "mouse" | "camera";

/** Frames are counted from the time, so that scrubbing to a time always gives the same picture. */
const FRAME_RATE = 60;

/** A constant, such as the length of a frame, has no topic. */
export const SIGNALS: Record<
  Signal,
  { readonly topic?: Topic; value(moment: Moment, camera: Camera): number }
> = {
  time: { topic: "clock", value: ({ time }) => time },
  frame: { topic: "clock", value: ({ time }) => Math.floor(time * FRAME_RATE) },
  frameTime: { value: () => 1 / FRAME_RATE },
  step: { topic: "clock", value: ({ step, time }) => step ?? Math.floor(time * FRAME_RATE) },
  repeat: { value: ({ repeat = 0 }) => repeat },
  width: { topic: "size", value: ({ width }) => width },
  height: { topic: "size", value: ({ height }) => height },
  aspect: { topic: "size", value: ({ width, height }) => width / height },
  mouseX: { topic: "mouse", value: ({ mouse, width }) => mouse?.[0] ?? width / 2 },
  mouseY: { topic: "mouse", value: ({ mouse, height }) => mouse?.[1] ?? height / 2 },
  eyeX: { topic: "camera", value: (_, camera) => eyeOf(camera)[0] },
  eyeY: { topic: "camera", value: (_, camera) => eyeOf(camera)[1] },
  eyeZ: { topic: "camera", value: (_, camera) => eyeOf(camera)[2] },
};

export function isSignal(name: string): name is Signal {
  return Object.hasOwn(SIGNALS, name);
}

export function isOverride({ offset }: Input): boolean {
  return offset === undefined;
}

/** The input's own components, unless the values hold others that fit it. */
export function componentsOf(input: Input, values?: InputValues): readonly Component[] {
  const given = values && Object.hasOwn(values, input.name) ? values[input.name] : undefined;
  return given?.type === typeName(input.type) && !isOverride(input)
    ? given.components
    : input.components;
}

/** `camera` is the scene's, which holds unless the moment has one. */
export function inputValue(input: Input, moment: Moment, camera = DEFAULT_CAMERA): number[] {
  const components = componentsOf(input, moment.values);
  const seen = moment.camera ?? camera;
  let matrices: Record<CameraMatrix, Float64Array> | undefined;
  const valueOf = (live: Live): number => {
    if (isSignal(live)) return SIGNALS[live].value(moment, seen);
    const [matrix, index] = live.split(/[[\]]/);
    matrices ??= cameraMatrices(seen, moment.width / moment.height);
    return withoutNoise(at(matrices[matrix as CameraMatrix], Number(index)));
  };
  return scalarsOf(input.type).map((scalar, index) => {
    const component = at(components, index);
    if (typeof component === "number") return fromWord(component, scalar);
    return Number(convertKnown(valueOf(component), "abstract-float", scalar));
  });
}

/** The flat value of a variable that holds no table. */
export function variableValue(scene: Scene, { name }: Variable, moment: Moment): number[] {
  return scene.inputs.flatMap((input) =>
    input.variable === name ? inputValue(input, moment, scene.camera) : [],
  );
}

export function topicOf(live: Live): Topic | undefined {
  return isSignal(live) ? SIGNALS[live].topic : "camera";
}

/** Whether any input that the shader reads follows this. */
export function follows(
  { inputs }: Pick<Scene, "inputs">,
  topic: Topic,
  values?: InputValues,
): boolean {
  return inputs.some((input) =>
    componentsOf(input, values).some((part) => typeof part === "string" && topicOf(part) === topic),
  );
}

export function extentOf(extent: Extent, moment: Moment): number {
  return typeof extent === "number" ? extent : moment[extent];
}
