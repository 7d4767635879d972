import { INITIAL_VIEW, type SavedPanel, type ViewState } from "../../protocol/state";
import { MAX_PICTURE_SIDE } from "../../scene/scene";

type Check = (value: unknown) => boolean;

const isBoolean: Check = (value) => typeof value === "boolean";
const isPixel: Check = (value) =>
  Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
const isPositive: Check = (value) => Number.isFinite(value) && Number(value) > 0;
const isSide: Check = (value) =>
  Number.isInteger(value) && isPositive(value) && Number(value) <= MAX_PICTURE_SIDE;

const CHECKS: Record<keyof ViewState, Check> = {
  playing: isBoolean,
  time: Number.isFinite,
  size: (size) => size === "fit" || (isRecord(size) && isSide(size.width) && isSide(size.height)),
  zoom: (zoom) => isRecord(zoom) && isPositive(zoom.scale) && isPixel(zoom.center),
  pinned: isPixel,
  mouse: isPixel,
  entry: (entry) => typeof entry === "string",
  proofOpen: isBoolean,
  tolerance: (tolerance) => tolerance === 0 || isPositive(tolerance),
};

/** Another version of the extension may have saved it. A part that is not sound starts afresh. */
export function readSavedPanel(state: unknown): SavedPanel | undefined {
  if (!isRecord(state) || state.version !== 1 || typeof state.uri !== "string") return undefined;
  const saved = isRecord(state.view) ? state.view : {};
  const sound = Object.entries(CHECKS)
    .filter(([key, check]) => check(saved[key]))
    .map(([key]): [string, unknown] => [key, saved[key]]);
  return { version: 1, uri: state.uri, view: { ...INITIAL_VIEW, ...Object.fromEntries(sound) } };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
