import type { Code, Slot } from "../ir/code";
import { lower } from "../ir/lower";
import type { Program } from "../language/program";
import type { ScalarKind } from "../ops/primitive";
import { roundToHalf } from "../ops/scalar/half";
import type { Prints } from "../prints/collect";
import { entryPoint } from "../scene/stages";
import { type Frame, type PixelReport, toRgba } from "../scene/results";
import type { Moment, Pixel, Rectangle, Scene } from "../scene/scene";
import { SourceError } from "../text/diagnostic";
import { at } from "../text/lists";
import { type Facet, coversPixel } from "./facets";
import { LANES, Machine, type Mask, type Observer } from "./machine";
import { Recorder } from "./recorder";
import { type Surface, loadInputs, surfaceOf } from "./vertices";

export interface CpuFrame extends Frame {
  /** Tells a pixel drawn as zeros from one that was not drawn. */
  readonly drawnCount: number;
}

/** The CPU engine, set up for one moment. Its pictures are what proofs are about. */
export class CpuRenderer {
  readonly code: Code;
  readonly surface: Surface;
  readonly colorSlots: readonly Slot[];
  private readonly machine: Machine;

  /** With prints, it is slower and can `probe`. Throws a SourceError if it cannot run the shader. */
  constructor(
    program: Program,
    readonly scene: Scene,
    readonly moment: Moment,
    private readonly prints?: Prints,
  ) {
    if (scene.kind === "compute") {
      throw new SourceError(
        "The CPU engine does not run compute stages.",
        entryPoint(program, scene.entry).nameSyntax.span,
      );
    }
    const observed = prints && [...prints.prints, ...prints.assertions];
    this.code = lower(program, entryPoint(program, scene.fragment), observed);
    this.colorSlots = this.code.result.slice(
      scene.output.start,
      scene.output.start + scene.output.size,
    );
    this.surface = surfaceOf(program, scene, moment);
    this.machine = new Machine(this.code, scene.loopLimit);
    loadInputs(this.machine, scene, moment);
  }

  render({ x, y, width, height }: Rectangle = { x: 0, y: 0, ...this.moment }): CpuFrame {
    const pixels = new Float32Array(width * height * 4);
    let drawnCount = 0;
    this.machine.guards.capped.clear();
    for (let top = y & ~1; top < y + height; top += 2) {
      for (let left = x & ~1; left < x + width; left += 2) {
        const columns = (left >= x ? 0b0101 : 0) | (left + 1 < x + width ? 0b1010 : 0);
        let wanted = columns & ((top >= y ? 0b0011 : 0) | (top + 1 < y + height ? 0b1100 : 0));
        for (const facet of this.surface.facets) {
          const drawn = this.shade(facet, left, top, wanted);
          for (let lane = 0; lane < LANES; lane++) {
            const index = (top + (lane >> 1) - y) * width + left + (lane & 1) - x;
            if (!(drawn & (1 << lane))) continue;
            pixels.set(this.colorOf(lane), index * 4);
            drawnCount++;
          }
          wanted &= ~drawn;
        }
      }
    }
    return { pixels, cappedLoops: this.cappedLoops(), drawnCount };
  }

  /** The work done in loops so far, in passes of a quad. */
  get loopPasses(): number {
    return this.machine.guards.counted;
  }

  /** Reports on the fragment that shows, or else on the topmost one that was discarded. */
  probe([x, y]: Pixel): PixelReport {
    const lane = (x & 1) + 2 * (y & 1);
    const { prints = [], assertions = [] } = this.prints ?? {};
    let topmost: PixelReport | undefined;
    for (const facet of this.surface.facets.filter((candidate) => coversPixel(candidate, x, y))) {
      const recorder = new Recorder(this.machine, lane, prints, assertions);
      this.machine.guards.capped.clear();
      const isDrawn = this.shade(facet, x & ~1, y & ~1, 1 << lane, recorder) !== 0;
      const report = {
        color: isDrawn ? this.colorOf(lane) : null,
        prints: recorder.hits,
        cappedLoops: this.cappedLoops(),
        hazards: recorder.hazards(isDrawn ? this.code.result : []),
      };
      if (isDrawn) return report;
      topmost ??= report;
    }
    const unreached = prints.map(() => ({ values: [], dropped: 0 }));
    return (
      topmost ?? {
        color: null,
        prints: unreached,
        cappedLoops: this.surface.cappedLoops,
        hazards: [],
      }
    );
  }

  /** Runs the wanted lanes of a quad that the facet covers, and gives those that were drawn. */
  private shade(facet: Facet, left: number, top: number, wanted: Mask, observer?: Observer): Mask {
    let covered = 0;
    for (let lane = 0; lane < LANES; lane++) {
      if (wanted & (1 << lane) && coversPixel(facet, left + (lane & 1), top + (lane >> 1)))
        covered |= 1 << lane;
    }
    if (covered === 0) return 0;
    for (const [index, slot] of this.code.parameters.entries()) {
      const [varying, scalar] = [at(facet.varyings, index), at(this.code.scalars, slot)];
      for (let lane = 0; lane < LANES; lane++) {
        this.machine.set(
          slot,
          lane,
          roundInput(varying.at(left + (lane & 1) + 0.5, top + (lane >> 1) + 0.5), scalar),
        );
      }
    }
    return this.machine.run(covered, observer);
  }

  private colorOf(lane: number): number[] {
    return toRgba(this.colorSlots.map((slot) => this.machine.get(slot, lane)));
  }

  private cappedLoops(): number[] {
    return [...new Set([...this.surface.cappedLoops, ...this.machine.guards.capped])].sort(
      (a, b) => a - b,
    );
  }
}

export function roundInput(value: number, scalar: ScalarKind): number {
  if (scalar === "f16") return roundToHalf(Math.fround(value));
  return scalar === "f32" ? Math.fround(value) : value;
}
