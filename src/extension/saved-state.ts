import { MAX_PRECISION } from "../digits/format";
import type { PanelInputs } from "../protocol/panel-inputs";
import { INITIAL_VIEW, type SavedPanel, type ViewState } from "../protocol/state";
import { MAX_PITCH } from "../scene/camera";
import { isLive } from "../scene/following";
import { MAX_PICTURE_SIDE } from "../scene/scene";
import { times } from "../text/lists";
import { isRecord } from "../text/records";
import { MAP_NAMES } from "../values/view";

/** What the workspace keeps of each file, whether or not a panel shows it. */
export interface SavedInputs {
  readonly version: 1;
  readonly inputs: PanelInputs;
  /** The file's `@set` lines as they were last seen. */
  readonly seen: readonly string[];
}

type Check = (value: unknown) => boolean;

const isBoolean: Check = (value) => typeof value === "boolean";
const isPixel: Check = (value) =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
const isPositive: Check = (value) => Number.isFinite(value) && Number(value) > 0;
const isSide: Check = (value) =>
  Number.isInteger(value) && isPositive(value) && Number(value) <= MAX_PICTURE_SIDE;

const isText: Check = (value) => typeof value === "string";
const isWord: Check = (value) => typeof value === "number" && value >>> 0 === value;
const isComponent: Check = (value) => (typeof value === "string" ? isLive(value) : isWord(value));
const isTripleOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.length === 3 && value.every(check);

const isCamera: Check = (camera) =>
  isRecord(camera) &&
  [camera.yaw, camera.pitch].every(Number.isFinite) &&
  Math.abs(Number(camera.pitch)) <= MAX_PITCH &&
  isPositive(camera.distance) &&
  isTripleOf(Number.isFinite)(camera.target);

const isValue: Check = (value) =>
  isRecord(value) &&
  typeof value.type === "string" &&
  Array.isArray(value.components) &&
  value.components.length === scalarsIn(value.type) &&
  value.components.every(isComponent);

const isOneOf =
  (...choices: readonly unknown[]): Check =>
  (value) =>
    choices.includes(value);

const isValueView: Check = (view) =>
  isRecord(view) &&
  isRecord(view.print) &&
  [view.print.file, view.print.expression].every(isText) &&
  isWord(view.print.line) &&
  (view.print.among === undefined || isPixel(view.print.among)) &&
  (isWord(view.pass) || isOneOf(undefined, "last", "count")(view.pass)) &&
  (view.part === undefined || isWord(view.part)) &&
  isOneOf(undefined, 0, 1, 2, 3, "length")(view.component) &&
  isOneOf(undefined, ...MAP_NAMES)(view.map) &&
  (view.range === undefined || isPixel(view.range)) &&
  (view.factor === undefined || isPositive(view.factor));

const isNotation: Check = (notation) =>
  isRecord(notation) &&
  isOneOf(10, 16, 2)(notation.radix) &&
  isOneOf(undefined, ...times(MAX_PRECISION, (index) => index + 1))(notation.precision);

const CHECKS: Record<Exclude<keyof ViewState, keyof PanelInputs>, Check> = {
  playing: isBoolean,
  time: Number.isFinite,
  size: (size) => size === "fit" || (isRecord(size) && isSide(size.width) && isSide(size.height)),
  zoom: (zoom) => isRecord(zoom) && isPositive(zoom.scale) && isPixel(zoom.center),
  pinned: isPixel,
  mouse: isPixel,
  entry: isText,
  invocation: (id) => Array.isArray(id) && [3, 4].includes(id.length) && id.every(isWord),
  inputsOpen: isBoolean,
  detailsShare: (share) => isPositive(share) && Number(share) < 1,
  chart: (chart) => chart === "hazards" || chart === "differences",
  value: isValueView,
  followsCursor: isBoolean,
  notation: isNotation,
  proofOpen: isBoolean,
  tolerance: (tolerance) => tolerance === 0 || isPositive(tolerance),
};

/**
 * Another version of the extension may have saved it. A part that is not sound starts afresh.
 * Its inputs are left out, since the workspace has them, and perhaps newer ones.
 */
export function readSavedPanel(state: unknown): SavedPanel | undefined {
  if (!isRecord(state) || state.version !== 1 || typeof state.uri !== "string") return undefined;
  const saved = isRecord(state.view) ? state.view : {};
  const sound = Object.entries(CHECKS)
    .filter(([key, check]) => check(saved[key]))
    .map(([key]): [string, unknown] => [key, saved[key]]);
  return { version: 1, uri: state.uri, view: { ...INITIAL_VIEW, ...Object.fromEntries(sound) } };
}

export function readSavedInputs(state: unknown): SavedInputs | undefined {
  if (!isRecord(state) || state.version !== 1 || !isRecord(state.inputs)) return undefined;
  const { values, options, camera } = state.inputs;
  const inputs = {
    values: soundEntries(values, isValue),
    options: soundEntries(options, isText),
    camera: isCamera(camera) ? camera : undefined,
  } as PanelInputs;
  return { version: 1, inputs, seen: Array.isArray(state.seen) ? state.seen.map(String) : [] };
}

function soundEntries(record: unknown, check: Check): Record<string, unknown> | undefined {
  const sound = Object.entries(isRecord(record) ? record : {}).filter(([, value]) => check(value));
  return sound.length > 0 ? Object.fromEntries(sound) : undefined;
}

/** An input's type holds no struct, so its name gives every one of its dimensions. */
function scalarsIn(typeName: string): number {
  const dimensions = typeName.match(/(?<=vec|mat|\dx|, )\d+/g) ?? [];
  return dimensions.reduce((count, dimension) => count * Number(dimension), 1);
}
