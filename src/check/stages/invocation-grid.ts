import { Dispatch } from "../../cpu/compute/dispatch";
import { Workgroups } from "../../cpu/compute/workgroups";
import { plainSetting } from "../../cpu/stage";
import { between } from "../../ops/scalar/interval";
import { invocationCounts } from "../../scene/dispatch";
import type { ComputeScene, Triple } from "../../scene/scene";
import { compiledBackend } from "../../wasm/backend";
import type { Brief } from "../claims/goal";
import type { Grid } from "./grid";

/** Of a scene with one dispatch. Its layers stand one under another. */
export function invocationGrid({ shader, moment }: Brief, scene: ComputeScene): Grid {
  const [width, rows, layers] = invocationCounts(scene, moment);
  const idAt = (x: number, y: number): Triple => [x, y % rows, Math.floor(y / rows)];
  const workgroups = new Workgroups(scene, moment);
  return {
    entry: scene.entry,
    width,
    height: rows * layers,
    argumentsOver({ x, y, width, height }) {
      const [first, last] = [idAt(x, y), idAt(x + width - 1, y + height - 1)];
      const [top, bottom] = first[2] === last[2] ? [first[1], last[1]] : [0, rows - 1];
      const ends = workgroups.argumentEnds([x, top, first[2]], [last[0], bottom, last[2]]);
      return ends.map(([least, greatest]) => between(least, greatest));
    },
    run(own, cell) {
      const invocation = idAt(...cell);
      const setting = plainSetting(shader.program, scene, own, {
        prints: shader,
        backend: compiledBackend,
      });
      return { report: new Dispatch(setting).report(invocation), at: { invocation } };
    },
  };
}
