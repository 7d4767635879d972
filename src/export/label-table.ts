import { COLOURS, plateSize } from "../digits/plate";
import { functionText, indented } from "../instrument/patch";
import type { Pixel, Rectangle } from "../scene/scene";
import { at, times } from "../text/lists";
import type { Row } from "./rows";
import { EXACT, isEstimate } from "./trust";

const DOUBTS = ["lens_exact", "lens_estimated", "lens_wrapped", "lens_fragile", "lens_unknown"];

/** The longest exact number, and the longest estimate or "not reached". */
const [EXACT_COLUMNS, BRIEF_COLUMNS] = [16, 12];

/** As in label.wgsl, at the usual zoom. */
const [SCALE, BAR_HEIGHT, BAR_OVERHANG] = [2, 10, 4];

/** What label.wgsl needs to know of the rows. */
export function labelTable(rows: readonly Row[], hasTint: boolean): string {
  const names = namesOf(rows);
  const words = names.map((name) => `${packed(name).join(", ")}, // ${JSON.stringify(name)}`);
  const colours = (["rim", "plate", "name", "number"] as const).map((name) => {
    const levels = COLOURS[name].map((channel) => `${Math.round(channel * 255)}.0`);
    return `const lens_${name}_colour = vec3<f32>(${levels.join(", ")}) / 255.0;`;
  });
  const columns = at(names, 0).length;
  return [
    [
      `const lens_row_count = ${rows.length}u;`,
      `const lens_name_columns = ${columns}u;`,
      `const lens_value_columns = ${valueColumns(rows)}u;`,
      `const lens_has_tint = ${String(hasTint)};`,
      ...colours,
    ].join("\n"),
    functionText("fn lens_row_at(index: u32) -> lens_Row", [
      `var rows = array<lens_Row, ${rows.length}>(`,
      ...indented(rows.map((row) => `${rowText(row)}, // ${JSON.stringify(row.name)}`)),
      ");",
      "return rows[index];",
    ]),
    functionText("fn lens_name_code(row: u32, column: u32) -> u32", [
      `var codes = array<u32, ${rows.length * Math.ceil(columns / 4)}>(`,
      ...indented(words),
      ");",
      `return (codes[row * ${Math.ceil(columns / 4)}u + column / 4u] >> (8u * (column % 4u))) & 0xffu;`,
    ]),
  ].join("\n\n");
}

/** The twin of `lens_plate_corner`. No pixel outside this is changed. */
export function labelBounds(rows: readonly Row[], hasTint: boolean, pixel: Pixel): Rectangle {
  const columns = at(namesOf(rows), 0).length + valueColumns(rows);
  const [width, height] = plateSize(columns, rows.length, SCALE);
  const [left, top] = [pixel[0] & ~1, pixel[1] & ~1];
  const [x, isAbove] = [Math.max(left + 2 - width, 0), top >= height + 4];
  const y = isAbove ? top - 4 - height : top + 6;
  if (!hasTint) return { x, y, width, height };
  const start = isAbove ? y : Math.max(top - 4, 0);
  const end = y + height + (isAbove ? BAR_HEIGHT : 0);
  return { x, y: start, width: width + BAR_OVERHANG, height: end - start };
}

function valueColumns(rows: readonly Row[]): number {
  const isLong = rows.some(({ kind, doubt }) => kind === "f32" && doubt === EXACT);
  return isLong ? EXACT_COLUMNS : BRIEF_COLUMNS;
}

/** All of one length, each with the sign that says how far its value can be trusted. */
function namesOf(rows: readonly Row[]): string[] {
  const longest = Math.max(...rows.map(({ name }) => name.length));
  return rows.map(({ name, shows, doubt }) => {
    const sign = shows === "cut" ? " " : isEstimate(doubt) ? "~" : "=";
    return `${name.padEnd(longest)} ${sign} `;
  });
}

function packed(text: string): string[] {
  return times(Math.ceil(text.length / 4), (word) => {
    const codes = times(4, (index) => text.charCodeAt(word * 4 + 3 - index) || 0);
    return `0x${codes.map((code) => code.toString(16).padStart(2, "0")).join("")}u`;
  });
}

function rowText({ print = 0, shows, scalar, kind, doubt }: Row): string {
  const hit = typeof shows === "object" ? `${shows.hit}u` : "lens_last_hit";
  const isOwn = shows === "count" || shows === "discarded";
  const form = shows === "cut" ? "nothing" : isOwn ? shows : "hit";
  const parts = [`${print}u`, `lens_shows_${form}`, hit, `${scalar}u`, `lens_kind_${kind}`];
  return `lens_Row(${parts.join(", ")}, ${at(DOUBTS, doubt)})`;
}
