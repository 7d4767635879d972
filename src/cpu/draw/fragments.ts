import type { Code } from "../../ir/code";
import type { ScalarKind } from "../../ops/primitive";
import { roundToHalf } from "../../ops/scalar/half";
import { memberStart } from "../../ops/types";
import { resultFields } from "../../scene/fields";
import type { DrawScene, Rectangle } from "../../scene/scene";
import { entryPoint } from "../../scene/stages";
import { at } from "../../text/lists";
import { overlap } from "../regions";
import { type Batch, LANES, type Mask, resultOf } from "../shading";
import type { Setting } from "../stage";
import { type Facet, coversPixel } from "./facets";

/** The pixels of one quad that one facet is to shade. */
export interface Quad {
  readonly facet: Facet;
  readonly left: number;
  readonly top: number;
  readonly mask: Mask;
}

/** Every fragment of an area, in the order that they are drawn. */
export function* quadsOf(facets: readonly Facet[], area: Rectangle): Generator<Quad> {
  for (const facet of facets) {
    const { x = 0, y = 0, width = 0, height = 0 } = overlap(facet.bounds, area) ?? {};
    for (let top = y & ~1; top < y + height; top += 2) {
      for (let left = x & ~1; left < x + width; left += 2) {
        let mask = 0;
        for (let lane = 0; lane < LANES; lane++) {
          const [column, row] = [left + (lane & 1), top + (lane >> 1)];
          const isInside = column >= x && column < x + width && row >= y && row < y + height;
          if (isInside && coversPixel(facet, column, row)) mask |= 1 << lane;
        }
        if (mask) yield { facet, left, top, mask };
      }
    }
  }
}

/** Adds a quad to a batch. Lanes off the facet get values too, for derivatives. */
export function addQuad(batch: Batch, code: Code, { facet, left, top, mask }: Quad): void {
  const { varyings } = facet;
  let next = batch.count * code.parameters.length * LANES;
  for (let index = 0; index < code.parameters.length; index++) {
    const [varying, scalar] = [at(varyings, index), at(code.scalars, at(code.parameters, index))];
    for (let lane = 0; lane < LANES; lane++) {
      const value = varying.at(left + (lane & 1) + 0.5, top + (lane >> 1) + 0.5);
      batch.parameters[next++] = roundInput(value, scalar);
    }
  }
  batch.masks[batch.count++] = mask;
}

export function roundInput(value: number, scalar: ScalarKind): number {
  if (scalar === "f16") return roundToHalf(Math.fround(value));
  return scalar === "f32" ? Math.fround(value) : value;
}

/** As a depth buffer of f32 takes it. A NaN becomes 0. */
export function storedDepth(value: number): number {
  return Math.min(Math.max(Math.fround(value) || 0, 0), 1);
}

export function depthAt({ depth }: Facet, x: number, y: number): number {
  return storedDepth(depth.at(x + 0.5, y + 0.5));
}

/** Reads a fragment stage's results. Lanes are counted through the whole batch. */
export class Outputs {
  /** Where these are in the result, if the stage gives them. */
  readonly fragDepth: number | undefined;
  readonly sampleMask: number | undefined;
  private readonly size: number;
  private readonly color: DrawScene["output"];

  /** The size is given for code that may have results added after the stage's own. */
  constructor({ program, scene }: Setting<DrawScene>, size?: number) {
    const fields = resultFields(entryPoint(program, scene.fragment));
    const startOf = (builtin: string): number | undefined => {
      const index = fields.findIndex(({ io }) => io.builtin === builtin);
      return index < 0 ? undefined : memberStart(fields, index);
    };
    [this.fragDepth, this.sampleMask] = [startOf("frag_depth"), startOf("sample_mask")];
    this.size = size ?? memberStart(fields, fields.length);
    this.color = scene.output;
  }

  /** A pixel has one sample, so a mask without it is a discard. */
  isKept(batch: Batch, lane: number): boolean {
    const mask =
      this.sampleMask === undefined ? 1 : resultOf(batch, this.size, lane, this.sampleMask);
    return ((at(batch.masks, lane >> 2) >> (lane & 3)) & mask & 1) === 1;
  }

  /** A missing channel is 0, and a missing alpha 1. */
  channel(batch: Batch, lane: number, channel: number): number {
    const { start, size } = this.color;
    return channel < size
      ? resultOf(batch, this.size, lane, start + channel)
      : Number(channel === 3);
  }

  depth(batch: Batch, lane: number): number | undefined {
    const { fragDepth, size } = this;
    return fragDepth === undefined
      ? undefined
      : storedDepth(resultOf(batch, size, lane, fragDepth));
  }
}
