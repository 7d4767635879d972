import { UsageError } from "../headless/errors";
import type { DebugTarget, Debugged } from "../protocol/debug";
import { MAX_PICTURE_SIDE } from "../scene/scene";
import { LIMITS, pastLimit } from "../text/limits";

/** What a launch configuration fixes. The rest is taken from the preview. */
export interface Fixed extends Omit<DebugTarget, "moment" | "hazard"> {
  readonly entry?: string;
  readonly size?: { readonly width: number; readonly height: number };
  readonly time?: number;
}

type Configuration = Readonly<Record<string, unknown>>;

/** An editor only underlines what breaks the schema, so it is checked here. Throws a UsageError. */
export function readConfiguration(given: Configuration): Fixed {
  const { entry, time, stopOnEntry } = given;
  if (entry !== undefined && typeof entry !== "string") throw wrong("entry", "a function's name");
  if (time !== undefined && typeof time !== "number") throw wrong("time", "a number of seconds");
  if (stopOnEntry !== undefined && typeof stopOnEntry !== "boolean")
    throw wrong("stopOnEntry", "true or false");
  return {
    entry,
    time,
    size: sizeIn(given),
    subject: subjectIn(given),
    inputs: inputsIn(given),
    stopOnEntry: stopOnEntry === true,
  };
}

/** The preview's pixel means nothing in a picture of another size or entry point. */
export function targetOf(fixed: Fixed, shown: DebugTarget): DebugTarget {
  const { entry, size, time = shown.moment.time, inputs, stopOnEntry } = fixed;
  const subject = fixed.subject ?? ((entry ?? size) ? undefined : shown.subject);
  return { moment: { ...shown.moment, ...size, time }, subject, inputs, stopOnEntry };
}

function sizeIn({ size }: Configuration): Fixed["size"] {
  if (size === undefined) return undefined;
  const [width = 0, height = 0] = indices(size, 2, 2) ?? [];
  if (Math.max(width, height) > MAX_PICTURE_SIDE)
    throw new UsageError(pastLimit("The launch configuration's `size`", LIMITS.pictureSide));
  if (Math.min(width, height) >= 1) return { width, height };
  throw wrong("size", `a width and a height from 1 to ${MAX_PICTURE_SIDE}, as in [512, 512]`);
}

function subjectIn({ pixel, vertex, instance, invocation }: Configuration): Debugged | undefined {
  if ([pixel, vertex ?? instance, invocation].filter((own) => own !== undefined).length > 1)
    throw new UsageError(
      "A launch configuration takes only one of `pixel`, `vertex` and `invocation`.",
    );
  if (pixel !== undefined) {
    const [x, y] = indices(pixel, 2, 2) ?? [];
    if (x === undefined || y === undefined) throw wrong("pixel", "whole numbers, as in [4, 6]");
    return { pixel: [x, y] };
  }
  if (invocation !== undefined) {
    const [x, y = 0, z = 0, turn] = indices(invocation, 1, 4) ?? [];
    if (x === undefined) throw wrong("invocation", "a global id, as in [4, 0, 0]");
    return { invocation: turn === undefined ? [x, y, z] : [x, y, z, turn] };
  }
  if ((vertex ?? instance) === undefined) return undefined;
  const [index, of] = indices([vertex, instance ?? 0], 2, 2) ?? [];
  if (index === undefined || of === undefined)
    throw wrong("vertex", "a whole number, and so must any `instance`");
  return { vertex: index, instance: of };
}

/** A string is a value as `@set` takes it, and anything else is its JSON form. */
function inputsIn({ inputs }: Configuration): string[] | undefined {
  if (inputs === undefined) return undefined;
  if (typeof inputs !== "object" || inputs === null || Array.isArray(inputs))
    throw wrong("inputs", 'an object, as in { "scale": 2.5 }');
  return Object.entries(inputs).map(
    ([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`,
  );
}

function indices(value: unknown, least: number, most: number): number[] | undefined {
  const items: unknown[] = Array.isArray(value) ? value : [];
  const whole = items.filter((own): own is number => Number.isInteger(own) && Number(own) >= 0);
  const fits = whole.length === items.length && items.length >= least && items.length <= most;
  return fits ? whole : undefined;
}

function wrong(name: string, wanted: string): UsageError {
  return new UsageError(`In the launch configuration, \`${name}\` must be ${wanted}.`);
}
