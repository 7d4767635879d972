import { FONT_WGSL, FORMAT_WGSL } from "../digits/wgsl";
import { relaxUniformity } from "../instrument/isolate";
import { usesOf } from "../language/flow";
import type { FunctionDeclaration } from "../language/program";
import type { Print } from "../prints/print";
import type { Pixel } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { type Diagnostic, SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { assemble, tapChosen } from "./assemble";
import { choosePrints, isBound } from "./choose";
import { holdBackEffects, statementsRunBy } from "./effects";
import ESTIMATES_WGSL from "./estimates.wgsl";
import type { Exported, ExportedPrint } from "./exported";
import { labelEntry } from "./label-entry";
import { labelBounds, labelTable } from "./label-table";
import LABEL_WGSL from "./label.wgsl";
import { ExportNames } from "./names";
import REPLAY_WGSL from "./replay.wgsl";
import { type Row, layOutRows } from "./rows";
import TAPS_WGSL from "./taps.wgsl";
import { type Doubt, type Trust, UNKNOWN, assessTrust, isEstimate } from "./trust";

const ROUTINES = [REPLAY_WGSL, LABEL_WGSL, ESTIMATES_WGSL, FORMAT_WGSL, FONT_WGSL];

const TINT_NOTE = [
  "Each digit comes from the triangle and the draw that it lies on. It is the chosen pixel's only",
  "if the colour behind it is the colour round the hole in the label's bar.",
];

const ESTIMATES_NOTE = [
  "A value after ~ is an estimate, with only the digits that hold. An orange character may be",
  "wrong, and ? means that no digit holds.",
];

/** No render target is larger than this. */
export const MAX_TARGET_SIDE = 32768;

export function isExportablePixel(pixel: Pixel): boolean {
  return pixel.every((coordinate) => coordinate < MAX_TARGET_SIDE);
}

/** A shader that draws its own prints. Throws a SourceError if this one cannot be made to. */
export function exportDigits(shader: Shader, pixel: Pixel): Exported {
  const { source, program } = shader;
  const diagnostics: Diagnostic[] = [];
  const chosen = choosePrints(shader, diagnostics);
  const { entry, prints } = chosen;
  const trust = assessTrust(entry, prints);
  diagnostics.push(...unknownsOf(trust, prints));
  const rows = [
    ...layOutRows(entry, prints, trust.prints, diagnostics),
    ...discardRows(entry, trust),
  ];
  const estimates = rows.some(({ doubt }) => isEstimate(doubt));
  // Another draw of the same shader may have other bindings, so even an exact value can be a stranger's.
  const hasTint = estimates || [...usesOf([entry]).values].some(isBound);
  const notes = [...(hasTint ? TINT_NOTE : []), ...(estimates ? ESTIMATES_NOTE : [])];
  const names = new ExportNames(program, source, [...ROUTINES, TAPS_WGSL].join("\n"));
  const taps = tapChosen(shader, chosen, names);
  const text = assemble(shader, chosen, names, taps, {
    heading: [
      "Exported by WGSL Lens. It takes the same entry points, inputs and bindings as the original,",
      "and draws the printed values of one pixel in a label beside it. All other pixels are unchanged.",
      ...notes,
    ],
    constants: [
      "// The chosen pixel, from 0, 0 at the top left of the render target.",
      `const lens_pixel = vec2<u32>(${pixel[0]}u, ${pixel[1]}u);`,
      "// The label shows only on what this shader draws. These move it, and make it larger.",
      "const lens_is_below = false;",
      "const lens_is_right = false;",
      "const lens_zoom = 1u;",
    ],
    edits: [...relaxUniformity(program, source), ...holdBackEffects(entry.body, source.code)],
    routines: [
      labelEntry(chosen, source.code, names, taps.atStart, estimates),
      labelTable(rows, hasTint),
      ...ROUTINES,
    ],
  });
  return {
    text,
    entry: entry.name,
    prints: prints.map(({ file, line, expression, type }, index) => {
      return { file, line, expression, type, trust: trustOf(at(trust.prints, index)) };
    }),
    label: labelBounds(rows, hasTint, pixel),
    notes,
    diagnostics,
  };
}

/** A warning for each print that is drawn as `?`. Throws a SourceError for a loop that may not end. */
function unknownsOf(trust: Trust, prints: readonly Print[]): Diagnostic[] {
  const [loop] = trust.unknownLoops;
  if (loop) {
    const message =
      "The label runs this loop with its writes to memory held back, so it might never end. Export one value in the squeeze encoding instead.";
    throw new SourceError(message, loop.span);
  }
  return prints
    .filter((_, index) => trust.prints[index] === UNKNOWN)
    .map(({ expression, span }) => {
      const message = `\`${expression}\` is drawn as ?, since it depends on what only the chosen pixel has: memory that this stage writes, its samples, its subgroup or an f16 input. The squeeze encoding can show it.`;
      return { severity: "warning", message, span };
    });
}

function discardRows({ body }: FunctionDeclaration, { discard: doubt }: Trust): Row[] {
  const discards = statementsRunBy(body).some(({ kind }) => kind === "discard");
  return discards
    ? [{ name: "discarded", shows: "discarded", scalar: 0, kind: "bool", doubt }]
    : [];
}

function trustOf(doubt: Doubt): ExportedPrint["trust"] {
  if (doubt === UNKNOWN) return "unknown";
  return isEstimate(doubt) ? "estimated" : "exact";
}
