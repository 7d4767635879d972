import { type Place, isWritten, placeOf } from "../dialects/places";
import type { Site } from "../ir/sites";
import { cached } from "../text/cached";
import type { Debuggee } from "./debuggee";
import { writtenName } from "./sources";

/** A point of the user's text where a breakpoint can be. */
export interface Point {
  readonly place: Place;
  /** One for each lowering of its function. */
  readonly sites: Site[];
}

const OTHER_STAGES = {
  vertex: "Debug a vertex of this entry point",
  fragment: "Debug a pixel of this entry point",
  compute: "Debug an invocation of this entry point",
};

/** In the order of the text. */
export function pointsIn({ shader: { source }, trace }: Debuggee, file: string): Point[] {
  const points = new Map<number, Point>();
  for (const site of trace.traced.sites.values()) {
    if (site.kind === "quiet" || site.kind === "return" || !isWritten(source, site.span)) continue;
    const place = placeOf(source, site.span);
    if (place.file !== file) continue;
    cached(points, place.start, () => ({ place, sites: [] })).sites.push(site);
  }
  return [...points.values()].sort((a, b) => a.place.start - b.place.start);
}

/** Where a breakpoint goes, or else why it goes nowhere. Lines and columns count from 1. */
export function pointAt(
  debuggee: Debuggee,
  file: string,
  line: number,
  column: number | undefined,
): Point | string {
  const { source, program } = debuggee.shader;
  const holds = (place: Place): boolean =>
    place.file === file && place.line <= line && line <= place.endLine;
  const points = pointsIn(debuggee, file);
  const starting = points.filter(({ place }) => place.line === line);
  const [first, second] = starting;
  // In a `for` header the condition is what comes round, and the counter is in scope there.
  const isHeader = first && second?.sites[0]?.kind === "condition" && isInitializer(first, second);
  const usual = isHeader ? second : first;
  const chosen =
    column === undefined
      ? usual
      : (starting.findLast(({ place }) => place.column <= column) ?? first);
  const around = chosen ?? points.findLast(({ place }) => holds(place));
  if (around) return around;

  const within = program.functions.find(
    ({ span }) => isWritten(source, span) && holds(placeOf(source, span)),
  );
  if (!within) return "No code of this shader runs on this line.";
  const own = points.filter(({ sites }) => sites[0]?.owner?.declaration === within);
  const { entry } = debuggee.trace.traced.occasion;
  if (own.length === 0 && within.stage) return `${OTHER_STAGES[within.stage]} to stop here.`;
  if (own.length === 0) return `\`${entry}\` never calls \`${writtenName(source, within)}\`.`;
  return own.find(({ place }) => place.line > line) ?? "No code runs at or after this line.";
}

/** The parts of one header look at names from the same scope. */
function isInitializer({ sites: [first] }: Point, { sites: [second] }: Point): boolean {
  return first?.from.scope === second?.from.scope;
}
