import { FRESH } from "../cpu/bindings";
import type { Allowance } from "../cpu/marks";
import { pixelAt } from "../cpu/regions";
import { CpuRenderer } from "../cpu/renderer";
import type { Backend } from "../cpu/shading";
import type { Work } from "../cpu/work";
import type { Source } from "../dialects/source";
import type { HazardKind } from "../ops/builtins/row";
import type { Hazard } from "../scene/results";
import type { Moment, Pixel } from "../scene/scene";
import type { Span } from "../text/span";
import { allowanceIn, hazardPixels, unallowedHazards } from "./hazards";
import type { Shader } from "./prepare";

/** The hazards of one kind on one line. */
export interface HazardLine {
  readonly kind: HazardKind;
  /** Of the one at `first`. */
  readonly span: Span;
  /** How many pixels have one. Absent until they have been counted. */
  readonly count?: number;
  readonly first: Pixel;
}

/** To probe this many pixels costs less than to compile and draw a picture of marks. */
const FEW_PIXELS = 256;

/** The first of each kind on each line, of those that no `@allow` excuses. */
export function hazardsByLine(source: Source, found: readonly Hazard[] = []): Map<string, Hazard> {
  const counted = found.length > 0 ? unallowedHazards(source, found).reverse() : [];
  return new Map(counted.map((own) => [keyOf(source, own.kind, own.span), own]));
}

function keyOf({ lines }: Source, kind: HazardKind, { start }: Span): string {
  return `${lines.lineAt(start)} ${kind}`;
}

/** Finds the pixels of a fresh frame that have hazards, and then the lines that they are on. */
export class HazardCensus {
  private readonly known = new Map<string, HazardLine>();
  private readonly renderer: CpuRenderer;

  constructor(
    private readonly shader: Shader,
    private readonly moment: Moment,
    private readonly backend: Backend,
  ) {
    this.renderer = this.newRenderer();
  }

  /** Those that have been found so far, in the order of the text. */
  get lines(): HazardLine[] {
    return [...this.known.values()].sort((a, b) => a.span.start - b.span.start);
  }

  /** 1 for each pixel that has a hazard, row by row. */
  pixels(): Work<Uint8Array> {
    return hazardPixels(this.shader.source, this.renderer);
  }

  /** A mark says nothing of its line, so the picture is marked again with only some lines counting. */
  *findLines(marks: Uint8Array): Work<void> {
    const { known } = this;
    const total = countOf(marks);
    if (total <= FEW_PIXELS) {
      for (let index = -1; (index = marks.indexOf(1, index + 1)) >= 0;) {
        for (const [key, line] of yield* this.linesAt(index)) {
          const earlier = known.get(key) ?? line;
          known.set(key, { ...earlier, count: (earlier.count ?? 0) + 1 });
        }
        yield 0;
      }
      return;
    }
    for (let rest = marks; rest.includes(1); rest = yield* this.marksOf((key) => !known.has(key))) {
      const fresh = [...(yield* this.linesAt(rest.indexOf(1)))].filter(([key]) => !known.has(key));
      // A probe lists only so many, and those before it may fill the list.
      if (fresh.length === 0) break;
      for (const [key, line] of fresh) known.set(key, line);
    }
    for (const [key, line] of known) {
      const own = known.size === 1 ? marks : yield* this.marksOf((other) => other === key);
      known.set(key, { ...line, count: countOf(own) });
    }
  }

  private *linesAt(index: number): Work<Map<string, HazardLine>> {
    const first = pixelAt(index, this.moment.width);
    const { hazards } = yield* this.renderer.probing(first);
    const found = [...hazardsByLine(this.shader.source, hazards)];
    return new Map(found.map(([key, { kind, span }]) => [key, { kind, span, first }]));
  }

  private marksOf(counts: (key: string) => boolean): Work<Uint8Array> {
    const { source } = this.shader;
    const isExcused = allowanceIn(source);
    const isAllowed: Allowance = (kind, span) =>
      isExcused(kind, span) || !counts(keyOf(source, kind, span));
    return hazardPixels(source, this.newRenderer(), isAllowed);
  }

  /** Marked code is kept for each set of prints, so each way of marking needs a set of its own. */
  private newRenderer(): CpuRenderer {
    const { shader, moment, backend } = this;
    const prints = { prints: shader.prints, assertions: shader.assertions };
    return new CpuRenderer(shader.program, shader.scene, moment, prints, { start: FRESH, backend });
  }
}

function countOf(marks: Uint8Array): number {
  return marks.reduce((sum, mark) => sum + mark, 0);
}
