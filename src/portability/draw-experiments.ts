import type { Facet } from "../cpu/draw/facets";
import { Outputs, addQuad } from "../cpu/draw/fragments";
import { TriangleSetup, type Vertex } from "../cpu/draw/triangles";
import { emptyBatch, laneAt, resultOf, setParameters } from "../cpu/shading";
import type { Setting } from "../cpu/stage";
import { scalarsOf } from "../ops/types";
import { pixelAxes } from "../scene/fields";
import type { DrawScene, Geometry, Pixel } from "../scene/scene";
import { vertexArguments, vertexData } from "../scene/vertex-data";
import { at, times } from "../text/lists";
import { channelGap } from "./difference";
import { ImaginedGpu, type Site } from "./imagined-gpu";
import type { Experiment } from "./search";
import { StrayStage } from "./stray-stage";
import type { Step, Tape } from "./tape";

const INTERPOLATION: Site = { name: "interpolation" };
/** Interpolating in f32 is like moving a pixel by this share of the picture's size. */
const INTERPOLATION_ERROR = 2 ** -23;
/** In pixels: half a step of the coarsest grid that a GPU may snap corners to. */
const SNAPPING_ERROR = 1 / 32;

interface Corner {
  readonly vertex: Vertex;
  readonly steps: readonly Step[];
}

/** Runs the corners of triangles, and pixels of them, on one imagined GPU. */
export class DrawExperiments {
  readonly gpu = new ImaginedGpu();
  private readonly fragment: StrayStage;
  private readonly outputs: Outputs;
  private readonly mesh?: { stage: StrayStage; setup: TriangleSetup; geometry: Geometry };

  constructor(private readonly setting: Setting<DrawScene>) {
    const { fragment, geometry, fields } = setting.scene;
    this.fragment = new StrayStage(setting, fragment, this.gpu);
    this.outputs = new Outputs(setting);
    this.mesh = geometry && {
      geometry,
      stage: new StrayStage(setting, geometry.vertex, this.gpu),
      setup: new TriangleSetup(geometry, fields, setting.moment),
    };
  }

  /** The colour that a facet gives a pixel, which is zeros if it is discarded. */
  color(facet: Facet, [x, y]: Pixel): Experiment {
    const { fragment, outputs, setting } = this;
    const { code } = fragment;
    const lane = laneAt(x, y);
    const run: Experiment["run"] = (tape) => {
      const corners = this.cornersOf(facet, tape);
      const vertices = corners.map(({ vertex }) => vertex);
      const batch = emptyBatch(code, 1);
      const quad = { left: x & ~1, top: y & ~1, mask: 1 << lane };
      addQuad(batch, code, { ...quad, facet: this.interpolated(facet, vertices) });
      const { writer } = fragment.run(batch, lane, tape, {
        begin: (own) => {
          for (const [index, scalars] of this.feeders().entries()) {
            const from = corners.flatMap(({ steps }) => scalars.map((scalar) => at(steps, scalar)));
            own.give(at(code.parameters, index), from);
          }
        },
      });
      const isKept = outputs.isKept(batch, lane);
      const color = times(4, (channel) => (isKept ? outputs.channel(batch, lane, channel) : 0));
      if (!tape || !writer) return { values: color, steps: [] };
      const { start, size } = setting.scene.output;
      const stepOf = (value: number, channel: number): Step =>
        writer.discard ??
        (channel < size ? writer.stepAt(at(code.result, start + channel)) : tape.step(value));
      return { values: color, steps: color.map(stepOf) };
    };
    return { gpu: this.gpu, run, gap: channelGap };
  }

  /** Where a facet's corners land, in pixels. */
  place(facet: Facet): Experiment {
    const position = this.mesh?.setup.position ?? 0;
    const run: Experiment["run"] = (tape) => {
      const corners = this.cornersOf(facet, tape);
      return {
        values: corners.flatMap(({ vertex }) => this.exactPlace(vertex)),
        steps: corners.flatMap(({ steps }) => steps.slice(position, position + 2)),
      };
    };
    return { gpu: this.gpu, run, gap: (a, b) => Math.abs(a - b) || 0 };
  }

  private cornersOf({ instance, triangle }: Facet, tape: Tape | undefined): Corner[] {
    if (!this.mesh) return [];
    const { stage, setup, geometry } = this.mesh;
    const { result } = stage.code;
    return times(3, (corner) => {
      const index = at(vertexData(geometry).indices, triangle * 3 + corner);
      const batch = emptyBatch(stage.code, 1);
      setParameters(batch, 0, vertexArguments(geometry, index, instance));
      const { writer } = stage.run(batch, 0, tape, { label: `corner ${corner}` });
      return {
        vertex: setup.place((scalar) => resultOf(batch, result.length, 0, scalar)),
        steps: writer ? result.map(writer.stepAt) : [],
      };
    });
  }

  private exactPlace({ output }: Vertex): number[] {
    const { width, height } = this.setting.moment;
    const position = this.mesh?.setup.position ?? 0;
    const w = output(position + 3);
    return [
      ((output(position) / w + 1) / 2) * width,
      ((1 - output(position + 1) / w) / 2) * height,
    ];
  }

  /** For each of the fragment stage's parameters, the scalars of a corner's result that it follows. */
  private feeders(): number[][] {
    const setup = this.mesh?.setup;
    if (!setup) return [];
    const position = times(4, (axis) => setup.position + axis);
    return setup.fields.flatMap(({ io: { location }, type }) =>
      location === undefined
        ? scalarsOf(type).map(() => position)
        : (setup.locations.get(location) ?? []).map((scalar) => [scalar, ...position]),
    );
  }

  /** A GPU may snap a corner to a finer grid than ours, or snap one that we leave or never make. */
  private resnapped(vertex: Vertex, corner: number): Vertex {
    const { point, isSnapped, isClipped } = vertex;
    const along = (axis: 0 | 1): number =>
      isSnapped && !isClipped
        ? at(this.exactPlace(vertex), axis)
        : point[axis] + point[2] * SNAPPING_ERROR * this.gpu.rough(axis, corner);
    return { ...vertex, point: [along(0), along(1), point[2]] };
  }

  /** The facet between these corners, as the imagined GPU interpolates it. */
  private interpolated(known: Facet, corners: readonly Vertex[]): Facet {
    const { gpu, setting } = this;
    const strays = gpu.strays(INTERPOLATION);
    const vertices = strays ? corners.map((own, index) => this.resnapped(own, index)) : corners;
    const { order, instance, triangle } = known;
    const facet = this.mesh?.setup.facet(vertices, { order, instance, triangle }) ?? known;
    if (!strays) return facet;
    const across = setting.moment.width * INTERPOLATION_ERROR * gpu.rough(1, 3);
    const down = setting.moment.height * INTERPOLATION_ERROR * gpu.rough(2, 3);
    const axes = pixelAxes(setting.scene.fields);
    const varyings = facet.varyings.map((own, index) =>
      axes[index] !== undefined
        ? own
        : { ...own, at: (x: number, y: number) => own.at(x + across, y + down) },
    );
    return { ...facet, depth: facet.depth, varyings };
  }
}
