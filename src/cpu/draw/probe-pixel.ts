import { type Fragment, MAX_FRAGMENTS, type PixelReport, type Report } from "../../scene/results";
import type { DrawScene, Pixel, Rectangle } from "../../scene/scene";
import { at, times } from "../../text/lists";
import { type Contents, contentsOf } from "../bindings";
import { blankCanvas } from "../frame";
import { overlap } from "../regions";
import { LANES, emptyBatch, laneAt } from "../shading";
import { ObservedStage, type Setting, codeOf, emptyReport, inOrder, needsLeadUp } from "../stage";
import { Outputs, addQuad, depthAt, quadsOf } from "./fragments";
import { Rasterizer } from "./rasterizer";
import { type Surface, rankOf } from "./surface";

/** A fragment that ran at the pixel. */
interface Run {
  readonly fragment: Fragment;
  readonly report: Report;
  readonly inputs: readonly number[];
}

/** Reports on the fragment that shows, or else on the last one that ran. */
export function probePixel(
  setting: Setting<DrawScene>,
  surface: Surface,
  [x, y]: Pixel,
): PixelReport {
  const { geometry } = setting.scene;
  const { area, written, hasStopped } = leadUp(setting, surface, { x, y, width: 1, height: 1 });
  const stage = new ObservedStage(setting, setting.scene.fragment, written, hasStopped);
  const [outputs, lane] = [new Outputs(setting), laneAt(x, y)];
  const fragments: Fragment[] = [];
  let chosen: Run | undefined;
  for (const quad of quadsOf(surface.facetsIn(area), area)) {
    const batch = emptyBatch(stage.code, 1);
    addQuad(batch, stage.code, quad);
    if (quad.left !== (x & ~1) || quad.top !== (y & ~1) || !(quad.mask & (1 << lane))) {
      stage.shading.shade(batch);
      continue;
    }
    const report = stage.report(batch, 0, lane);
    const isKept = outputs.isKept(batch, lane);
    const fragment = {
      instance: quad.facet.instance,
      triangle: quad.facet.triangle,
      depth: (isKept ? outputs.depth(batch, lane) : undefined) ?? depthAt(quad.facet, x, y),
      color: isKept ? times(4, (channel) => outputs.channel(batch, lane, channel)) : null,
    };
    fragments.push(fragment);
    const shown = chosen?.fragment.color && chosen.fragment;
    if (shown && (!isKept || rankOf(geometry, fragment.depth) > rankOf(geometry, shown.depth)))
      continue;
    const inputs = stage.code.parameters.map((_, index) =>
      at(batch.parameters, index * LANES + lane),
    );
    chosen = { fragment, report, inputs };
  }
  if (!chosen)
    return { ...emptyReport(setting.prints), color: null, cappedLoops: surface.cappedLoops };

  const { fragment, report, inputs } = chosen;
  const cappedLoops = inOrder(surface.cappedLoops, report.cappedLoops);
  const own = { ...report, color: fragment.color, cappedLoops };
  if (!geometry) return own;
  const listed = [fragment, ...fragments.reverse().filter((other) => other !== fragment)];
  const dropped = Math.max(0, listed.length - MAX_FRAGMENTS);
  return { ...own, coverage: { fragments: listed.slice(0, MAX_FRAGMENTS), dropped, inputs } };
}

/** A stage that reads what it writes must find at the pixel what it found there in the frame. */
function leadUp(
  setting: Setting<DrawScene>,
  surface: Surface,
  pixel: Rectangle,
): { area: Rectangle; written?: Contents; hasStopped?: boolean } {
  const { program, scene, moment, prints } = setting;
  if (!needsLeadUp(setting, codeOf(program, scene, scene.fragment, prints))) return { area: pixel };
  const rasterizer = new Rasterizer(setting, surface);
  for (const area of surface.split({ x: 0, y: 0, ...moment })) {
    const { code, shading } = rasterizer.stage;
    if (overlap(area, pixel))
      return { area, written: contentsOf(code, shading), hasStopped: shading.capped.size > 0 };
    rasterizer.draw(area, blankCanvas(area));
  }
  return { area: pixel };
}
