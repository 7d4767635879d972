import type { Valued } from "../../cpu/shading";
import type { Code } from "../../ir/code";
import type { ScalarKind } from "../../ops/primitive";
import { conversion } from "../../ops/scalar/convert";
import { pixelAxes } from "../../scene/fields";
import type { DrawScene } from "../../scene/scene";
import { at } from "../../text/lists";
import { type Wasm, onWords } from "../assembler/encoding";
import { VECTOR_BYTES, anyLane, f64x2, i32, i32x4, v128 } from "../assembler/instructions";
import type { Writing } from "../assembler/module";
import type { Compilation } from "../compile";
import { LOW_BITS, narrowed, onVectors } from "../forms/doubles";
import { roundedToHalf } from "../forms/floats";
import { primitiveWriter, withOneNaN } from "../forms/primitives";
import { inLanes, transposed } from "../writers/accesses";
import type { Outcome, Quad } from "../writers/body";
import {
  DOUBLE_BYTES,
  PLANE_BYTES,
  type Place,
  type Planes,
  QUAD,
  TILE_SIDE,
  type Tile,
} from "./tile";

/** The eight numbers of `Varying.terms`. */
export const VARYING_BYTES = 8 * DOUBLE_BYTES;

/** The slots that a painted fragment needs: its colour, and then its sample mask if it has one. */
export function paintedResults(
  { result }: Code,
  { output }: DrawScene,
  sampleMask?: number,
): number[] {
  const color = result.slice(output.start, output.start + output.size);
  return sampleMask === undefined ? color : [...color, at(result, sampleMask)];
}

/**
 * Defines `shade(left, top, right, bottom, table)`, which runs the fragments that `cover` chose.
 * Those that are discarded become the front layer, and it gives whether there were any. The table
 * has the address of each facet's varyings.
 */
export function defineShade(
  compilation: Compilation,
  tile: Tile,
  scene: DrawScene,
  valued?: Valued,
): void {
  const { module } = compilation;
  module.define("shade", onWords(5), (writer) => {
    const writing = { module, writer };
    const given = writer.parameters.map(({ get }) => get);
    const anyDiscarded = writer.variable(i32.const(0), "i32");
    tile.eachQuad(writing, given, (place) => {
      const lanesWithFacet = (field: number): Wasm =>
        anyLane(i32x4.ltS(v128.zero, place.load(field)));
      place.store(QUAD.frontFacets, place.load(QUAD.facets));
      place.store(QUAD.frontRanks, place.load(QUAD.ranks));
      // Each pass runs the lanes of one facet.
      writer.loop((again) => {
        const waiting = writer.hold(lanesWithFacet(QUAD.facets), "i32");
        writer.when(waiting, () => {
          const facet = writer.hold(place.facetIn(i32.ctz(waiting)), "i32");
          const lanes = writer.hold(i32x4.eq(place.load(QUAD.facets), i32x4.splat(facet)));
          const entry = i32.add(at(given, 4), i32.shl(facet, i32.const(2)));
          const varyings = writer.hold(i32.load(0, entry), "i32");
          place.store(QUAD.facets, v128.andNot(place.load(QUAD.facets), lanes));
          compilation.runQuad(writer, {
            lanes,
            canAbandon: valued !== "ran",
            argument: argumentsAt(writing, place, compilation.code, scene, varyings),
            finish: (outcome) => {
              const kept = valued === "ran" ? lanes : keptLanes(writing, scene, outcome);
              const { results } = outcome;
              if (valued) paint(writing, tile, place, kept, results.slice(0, 4), at(results, 4));
              else paint(writing, tile, place, kept, colorOf(writing, scene, results));
              place.store(QUAD.frontFacets, v128.andNot(place.load(QUAD.frontFacets), kept));
            },
          });
          writer.jump(again);
        });
      });
      writer.set(anyDiscarded, i32.or(anyDiscarded.get, lanesWithFacet(QUAD.frontFacets)));
    });
    writer.emit(anyDiscarded.get);
  });
}

/** A stage that takes only the pixel's x and y pays for no plane. */
function argumentsAt(
  writing: Writing,
  place: Place,
  { scalars, parameters }: Code,
  { fields, geometry }: DrawScene,
  varyings: Wasm,
): Quad["argument"] {
  const axes = pixelAxes(fields);
  let planes: Planes | undefined;
  return (index) => {
    const axis = axes[index];
    if (axis !== undefined) return place.centres(axis);
    const [offset, scalar] = [index * VARYING_BYTES, at(scalars, at(parameters, index))];
    planes ??= place.planes();
    return interpolated(writing, planes, { varyings, offset, scalar, isRamp: !geometry });
  };
}

interface Source {
  readonly varyings: Wasm;
  readonly offset: number;
  readonly scalar: ScalarKind;
  readonly isRamp: boolean;
}

function interpolated(
  writing: Writing,
  valueOn: Planes,
  { varyings, offset, scalar, isRamp }: Source,
): Wasm {
  const { add, mul, div, single } = onVectors(writing);
  const term = (index: number): [Wasm, Wasm] => {
    const value = writing.writer.hold(v128.load64Splat(offset + index * DOUBLE_BYTES, varyings));
    return [value, value];
  };
  let value = div(valueOn(offset, varyings), valueOn(offset + PLANE_BYTES, varyings));
  if (isRamp) value = add(mul(term(6), single(value)), term(7));
  if (scalar === "f32") return narrowed(value);
  if (scalar === "f16") return roundedToHalf(writing, narrowed(value));
  const [top, bottom] = value.map((row) =>
    f64x2.add(f64x2.trunc(row), writing.module.doubles(LOW_BITS)),
  );
  const words = v128.shuffle(top ?? [], bottom ?? [], [0, 2, 4, 6]);
  return scalar === "bool" ? i32x4.neg(words) : words;
}

function keptLanes(
  { module, writer }: Writing,
  { output }: DrawScene,
  { results, live }: Outcome,
): Wasm {
  const sampleMask = results[output.size];
  const hasSample = sampleMask && i32x4.neg(v128.and(sampleMask, module.splat(1)));
  return writer.hold(hasSample ? v128.and(live, hasSample) : live);
}

function colorOf(writing: Writing, { output }: DrawScene, results: readonly Wasm[]): Wasm[] {
  const { module, writer } = writing;
  const toFloat = conversion(output.scalar, "f32");
  return [0, 0, 0, 1].map((missing, channel) => {
    if (channel >= output.size) return module.splat(missing, "f32");
    const value = writer.hold(primitiveWriter(writing)(toFloat, [{ code: at(results, channel) }]));
    return writer.hold(withOneNaN(writing, value));
  });
}

function paint(
  { writer }: Writing,
  tile: Tile,
  place: Place,
  kept: Wasm,
  channels: Wasm[],
  counts?: Wasm,
): void {
  const colors = transposed(writer, channels).map((color) => writer.hold(color));
  const [bits, pixel] = [writer.hold(anyLane(kept), "i32"), writer.hold(place.pixel, "i32")];
  const stored = (lane: number): Wasm => {
    const step = (lane & 1) + (lane >> 1) * TILE_SIDE;
    return [
      v128.store(tile.pixels + step * VECTOR_BYTES, at(colors, lane), i32.shl(pixel, i32.const(4))),
      i32.store8(tile.drawn + step, i32.const(1), pixel),
      counts
        ? i32.store(tile.counts + step * 4, i32x4.lane(counts, lane), i32.shl(pixel, i32.const(2)))
        : [],
    ];
  };
  inLanes(writer, bits, stored);
}
