import type { PrintInfo } from "../prints/print";
import type { PixelValues, Printed } from "../protocol/panel";
import { ofInstance } from "../report/vertices";
import { capitalized, shortenedValue } from "../text/wording";

const MAX_BRIEF_LENGTH = 200;
const MAX_FULL_LENGTH = 20_000;

/** The values of one line's prints, in words. */
export interface LineValues {
  readonly file: string;
  /** Counts from 1. */
  readonly line: number;
  readonly brief: string;
  /** One for each print. */
  readonly full: readonly string[];
  /** Where the values come from, and any reason to doubt them. */
  readonly origin: string;
}

export function describeLines(prints: readonly PrintInfo[], values: PixelValues): LineValues[] {
  const { pixel, engine, capped, shrunkTo } = values;
  const size = shrunkTo?.join(" × ");
  const caveats = [
    capped && "(a loop was stopped)",
    size && `(in a smaller picture, ${size})`,
    engine === "cpu" && "(CPU)",
  ];
  const doubt =
    (capped ? " A loop was stopped here, so this may not be what the shader would compute." : "") +
    (size ? ` The picture was made smaller, so this is its value at ${size}.` : "");
  const texts = prints.flatMap(({ file, line, expression }, index) => {
    const text = values.prints[index];
    const of = text?.of ? subjectOf(text.of) : pixel && `pixel ${pixel.join(", ")}`;
    if (!text || !of) return [];
    // A value with no mark is the chosen pixel's.
    const start = `${text.of ? `(${of}) ` : ""}${expression} = `;
    const brief = start + shortenedValue(text.brief, MAX_BRIEF_LENGTH);
    return { file, line, of, brief, full: start + shortenedValue(text.full, MAX_FULL_LENGTH) };
  });
  const places = new Map(texts.map((text) => [`${text.line} ${text.file}`, text]));
  return [...places.values()].map(({ file, line }) => {
    const here = texts.filter((text) => text.line === line && text.file === file);
    // The caveats come first, since the edge of the editor may hide the end.
    const brief = [...caveats.filter(Boolean), here.map((text) => text.brief).join("; ")].join(" ");
    const subjects = [...new Set(here.map(({ of }) => of))].join(" and ");
    const origin = `${capitalized(subjects)}, computed on the ${engine.toUpperCase()}.${doubt}`;
    return { file, line, brief, full: here.map(({ full }) => full), origin };
  });
}

function subjectOf(printed: Printed): string {
  if (printed.kind === "invocation")
    return `invocation ${printed.id.join(", ")}${printed.pass ? ` of ${printed.pass}` : ""}`;
  const { vertices, instance } = printed;
  const noun = vertices.length === 1 ? "vertex" : "vertices";
  return `${noun} ${vertices.join(", ")}${ofInstance(instance)}`;
}
