import type { Geometry } from "../../scene/scene";
import { at } from "../../text/lists";
import { type Wasm, onWords } from "../assembler/encoding";
import { anyLane, f32x4, f64x2, i32, i32x4, noLane, v128 } from "../assembler/instructions";
import type { ModuleWriter, Writing } from "../assembler/module";
import { narrowed } from "../forms/doubles";
import { DOUBLE_BYTES, PLANE_BYTES, type Planes, QUAD, type Tile } from "./tile";

/** An edge is a plane, and then the least value that is inside it. */
export const EDGE_BYTES = PLANE_BYTES + DOUBLE_BYTES;

/**
 * Defines `cover(left, top, right, bottom, facet, start, end, isBehind)`, which does for one facet
 * what `Rasterizer.foremost` does, and gives whether it is now foremost anywhere. From `start` to
 * `end` lie the plane of its depth and then its edges.
 */
export function defineCover(
  module: ModuleWriter,
  tile: Tile,
  geometry: Geometry | undefined,
): void {
  module.define("cover", onWords(8), (writer) => {
    const writing = { module, writer };
    const given = writer.parameters.map(({ get }) => get);
    const [start, end, isBehind] = [at(given, 5), at(given, 6), at(given, 7)];
    const splat = (index: number): Wasm => writer.hold(i32x4.splat(at(given, index)));
    const [left, top, right, bottom, facet] = [splat(0), splat(1), splat(2), splat(3), splat(4)];
    const won = writer.variable(v128.zero);

    tile.eachQuad(writing, given, (place) => {
      const between = (low: Wasm, value: Wasm, high: Wasm): Wasm =>
        v128.andNot(i32x4.ltS(value, high), i32x4.ltS(value, low));
      const lanes = writer.variable(
        v128.and(between(left, place.lanes(0), right), between(top, place.lanes(1), bottom)),
      );
      const keep = (test: Wasm): void => {
        writer.set(lanes, v128.and(lanes.get, test));
      };
      writer.block((next) => {
        let rank = v128.zero;
        if (geometry) {
          const planes = place.planes();
          const edge = writer.variable(i32.add(start, i32.const(PLANE_BYTES)), "i32");
          writer.loop((again) => {
            const least = writer.hold(v128.load64Splat(PLANE_BYTES, edge.get));
            const [upper, lower] = planes(0, edge.get);
            keep(v128.shuffle(f64x2.le(least, upper), f64x2.le(least, lower), [0, 2, 4, 6]));
            writer.set(edge, i32.add(edge.get, i32.const(EDGE_BYTES)));
            writer.jump(again, i32.ltU(edge.get, end));
          });
          writer.jump(next, noLane(lanes.get));
          rank = rankOn(writing, planes, start, geometry);
        }
        keep(
          v128.or(
            i32x4.eq(place.load(QUAD.facets), v128.zero),
            f32x4.le(rank, place.load(QUAD.ranks)),
          ),
        );
        writer.when(isBehind, () => {
          const [front, frontRank] = [place.load(QUAD.frontFacets), place.load(QUAD.frontRanks)];
          const isEarlier = v128.and(f32x4.eq(rank, frontRank), i32x4.ltS(facet, front));
          keep(v128.and(i32x4.ne(front, v128.zero), v128.or(f32x4.lt(frontRank, rank), isEarlier)));
        });
        place.store(QUAD.facets, v128.select(lanes.get, facet, place.load(QUAD.facets)));
        place.store(QUAD.ranks, v128.select(lanes.get, rank, place.load(QUAD.ranks)));
        writer.set(won, v128.or(won.get, lanes.get));
      });
    });
    writer.emit(anyLane(won.get));
  });
}

/** `rankOf` for each lane, given where the plane of the depth is. */
function rankOn(
  { module, writer }: Writing,
  planes: Planes,
  plane: Wasm,
  geometry: Geometry,
): Wasm {
  if (geometry.depth === "always") return v128.zero;
  const depth = f32x4.pmin(
    f32x4.pmax(v128.zero, narrowed(planes(0, plane))),
    module.splat(1, "f32"),
  );
  return writer.hold(geometry.depth === "less-equal" ? depth : f32x4.sub(v128.zero, depth));
}
