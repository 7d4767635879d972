import type { Spot } from "../cpu/trace/spots";
import { placeOf } from "../dialects/places";
import { cached } from "../text/cached";
import type { Debuggee } from "./debuggee";
import { framesOf } from "./frames";

/** Which pass of which statement a trace is at, for finding it again in another. */
export interface Bookmark {
  readonly statement: string;
  readonly pass: number;
  /** Set if the trace is at a hazard in or after that statement. */
  readonly hazard?: string;
}

export function bookmarkOf(debuggee: Debuggee): Bookmark {
  const { trace } = debuggee;
  const [nameOf, { spot }] = [namer(debuggee), trace];
  // A quiet site has no step of its own, so its hazard goes with the step before.
  const isStatement = ({ site, hazard }: Spot): boolean =>
    !hazard && (site === spot.site || spot.site.kind === "quiet");
  let latest = trace.step;
  while (latest > 0 && !isStatement(trace.spotAt(latest))) latest--;
  const statement = nameOf(trace.spotAt(latest));
  let pass = 0;
  for (let step = 0; step <= latest; step++) if (nameOf(trace.spotAt(step)) === statement) pass++;
  return { statement, pass, hazard: spot.hazard && nameOf(spot) };
}

/** The step of the hazard if it still happens there, and otherwise that of its statement. */
export function findBookmark(
  debuggee: Debuggee,
  { statement, pass, hazard }: Bookmark,
): number | undefined {
  const [{ trace }, nameOf] = [debuggee, namer(debuggee)];
  let found = 0;
  for (let left = pass; found < trace.length; found++)
    if (nameOf(trace.spotAt(found)) === statement && --left === 0) break;
  if (found === trace.length) return undefined;
  const depth = framesOf(trace.spotAt(found)).length;
  for (let step = found + 1; hazard && step < trace.length; step++) {
    const spot = trace.spotAt(step);
    if (nameOf(spot) === hazard) return step;
    if (!spot.hazard && framesOf(spot).length <= depth) break;
  }
  return found;
}

/** Names a spot by its whole call stack, in the user's files: a define can move the linked text. */
function namer({ shader: { source } }: Debuggee): (spot: Spot) => string {
  const names = new Map<Spot, string>();
  return (spot) =>
    cached(names, spot, () => {
      const places = framesOf(spot).map(({ span }) => placeOf(source, span));
      const stack = places.map(({ file, start }) => `${file}:${start}`);
      return [spot.hazard?.kind ?? spot.site.kind, ...stack].join(" ");
    });
}
