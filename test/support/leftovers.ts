import type { Drawing } from "../../src/cpu/draw/drawing";
import type { CpuFrame } from "../../src/cpu/frame";
import type { Rectangle } from "../../src/scene/scene";

/** A call to the compiled renderer costs about as much as shading this many pixels each way. */
const BATCH_SIDE = 8;

/** Renders the pixels that no tile settled, taking together those that lie near each other. */
export function* renderLeftovers(
  drawing: Drawing,
  leftovers: Iterable<Rectangle>,
): Generator<{ readonly region: Rectangle; readonly frame: CpuFrame }> {
  const batches = new Map<number, Rectangle>();
  for (const own of leftovers) {
    const [column, row] = [Math.floor(own.x / BATCH_SIDE), Math.floor(own.y / BATCH_SIDE)];
    const key = row * drawing.setting.moment.width + column;
    batches.set(key, holding(batches.get(key) ?? own, own));
  }
  for (const region of batches.values()) yield { region, frame: drawing.render(region) };
}

function holding(p: Rectangle, q: Rectangle): Rectangle {
  const [x, y] = [Math.min(p.x, q.x), Math.min(p.y, q.y)];
  const width = Math.max(p.x + p.width, q.x + q.width) - x;
  return { x, y, width, height: Math.max(p.y + p.height, q.y + q.height) - y };
}
