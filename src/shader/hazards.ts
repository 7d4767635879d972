import type { Allowance } from "../cpu/marks";
import { pixelAt } from "../cpu/regions";
import type { CpuRenderer } from "../cpu/renderer";
import type { Work } from "../cpu/work";
import { type Annotation, splitList } from "../dialects/annotations";
import type { Source } from "../dialects/source";
import { MARKS } from "../ir/variants/hazard-marks";
import type { HazardKind } from "../ops/builtins/row";
import type { Hazard } from "../scene/results";
import type { Diagnostic } from "../text/diagnostic";

const KINDS: readonly HazardKind[] = [
  "domain",
  "divide-by-zero",
  "overflow",
  "index",
  "loop-limit",
  "assert",
];

/** The hazards that no `@allow` of their kind excuses. A hazard is on the line where it starts. */
export function unallowedHazards<Found extends Pick<Hazard, "kind" | "span">>(
  source: Source,
  hazards: readonly Found[],
): Found[] {
  const isAllowed = allowanceIn(source);
  return hazards.filter(({ kind, span }) => !isAllowed(kind, span));
}

/** 1 for each pixel that has such a hazard, row by row. The few that a whole picture leaves open are probed. */
export function* hazardPixels(
  source: Source,
  renderer: CpuRenderer,
  isAllowed = allowanceIn(source),
): Work<Uint8Array> {
  const { width } = renderer.moment;
  const marks = yield* renderer.hazardMarks(isAllowed);
  for (let index = -1; (index = marks.indexOf(MARKS.possible, index + 1)) >= 0;) {
    const { hazards = [] } = yield* renderer.probing(pixelAt(index, width));
    marks[index] = hazards.some(({ kind, span }) => !isAllowed(kind, span))
      ? MARKS.certain
      : MARKS.none;
    yield index / marks.length;
  }
  return marks;
}

export function allowanceIn(source: Source): Allowance {
  const allowed = new Set(
    allowances(source).flatMap((annotation) =>
      linesOf(source, annotation).flatMap((line) =>
        splitList(annotation.argument).map(({ text }) => `${line} ${text}`),
      ),
    ),
  );
  return (kind, span) => allowed.has(`${source.lines.lineAt(span.start)} ${kind}`);
}

export function badAllowances(source: Source): Diagnostic[] {
  const choices = `Choose from ${KINDS.join(", ")}.`;
  return allowances(source).flatMap(({ argument, span }): Diagnostic[] => {
    const items = splitList(argument);
    if (items.length === 0) {
      return [{ severity: "warning", message: `\`@allow\` needs a kind. ${choices}`, span }];
    }
    return items
      .filter(({ text }) => !KINDS.some((kind) => kind === text))
      .map((item) => ({
        severity: "warning",
        message: `\`${item.text}\` is not a kind of hazard. ${choices}`,
        span: item.span,
      }));
  });
}

function allowances({ annotations }: Source): Annotation[] {
  return annotations.filter(({ kind }) => kind === "allow");
}

/** On a line of its own, an `@allow` is also for the next line of code. */
function linesOf({ code, lines }: Source, { comment, ownLine }: Annotation): number[] {
  const gap = ownLine ? code.slice(comment.end).search(/\S|$/) : 0;
  return [lines.lineAt(comment.end), lines.lineAt(comment.end + gap)];
}
