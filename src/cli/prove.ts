import { formatFloat } from "../digits/format";
import type { ShaderFile } from "../headless/shader-file";
import { requireInside } from "../headless/subject";
import { endsOf, tileData } from "../headless/tile-data";
import type { Interval } from "../ops/primitive";
import { hasNumbers, whole } from "../ops/scalar/interval";
import type { Tile } from "../proof/bound";
import { drawTiles } from "../proof/picture";
import { Prover } from "../proof/prover";
import { tilePicture } from "../proof/tiling";
import { entryPoint } from "../scene/stages";
import type { Rectangle } from "../scene/scene";
import { type Diagnostic, attempt } from "../text/diagnostic";
import { at, times } from "../text/lists";
import type { CommonOptions } from "./options";
import { type Outcome, aligned } from "./outcome";
import { writePng } from "./output";

interface ProveOptions extends CommonOptions {
  readonly tolerance: number;
  readonly tiles?: boolean;
  readonly output?: string;
  readonly region?: Rectangle;
}

const CHANNELS = ["red", "green", "blue", "alpha"];
const CLAIM = "Bounds hold for the CPU engine's f32 values, at this size and with these inputs.";

/** A refusal is an answer too: nothing is proved, and the reason is given. */
export async function prove(file: ShaderFile, options: ProveOptions): Promise<Outcome> {
  if (options.region) requireInside(options.region, file.moment, "Part of the region");
  const shader = file.requireShader();
  const refusals: Diagnostic[] = [];
  const prover = attempt(refusals, () => new Prover(shader, file.moment), "warning");
  file.report(...refusals);
  const { json, lines } = options.region
    ? boundRegion(prover, options.region)
    : await tile(file, prover, options);
  if (json.mayCapLoop) {
    const { span } = entryPoint(shader.program, shader.scene.entry).nameSyntax;
    const message = "A loop may have been stopped, and the bounds are then for what follows that.";
    file.report({ severity: "warning", message, span });
  }
  return {
    json: { engine: "cpu", ...json, refusal: refusals[0]?.message ?? null },
    lines: [
      ...(prover ? [...lines, CLAIM] : ["Refused: nothing is proved."]),
      ...(options.engine === "gpu" ? ["--engine gpu does nothing in a proof."] : []),
    ],
  };
}

function boundRegion(prover: Prover | undefined, region: Rectangle): Outcome {
  const { bound = times(4, () => whole("f32")), mayCapLoop = false } = prover?.bound(region) ?? {};
  return {
    json: { ...endsOf(bound), mayBeNaN: bound.map(({ nan }) => nan), mayCapLoop },
    lines: [...aligned(bound.map((range, channel) => [at(CHANNELS, channel), rangeText(range)]))],
  };
}

async function tile(
  file: ShaderFile,
  prover: Prover | undefined,
  options: ProveOptions,
): Promise<Outcome> {
  const { moment } = file;
  const tiles: Tile[] = [];
  let provenShare = 0;
  const start = performance.now();
  for (const step of prover ? tilePicture(prover, moment, options.tolerance) : []) {
    tiles.push(...step.settled);
    provenShare = step.provenShare;
  }
  const milliseconds = performance.now() - start;
  if (options.output)
    await writePng(options.output, drawTiles(tiles, moment.width, moment.height), moment);

  const runs = prover?.runs ?? 0;
  const listed = options.tiles ? tiles : undefined;
  // Rounded down, so that a picture is never called wholly proved when it is not.
  const percent = (Math.floor(provenShare * 1000) / 10).toFixed(1);
  return {
    json: {
      provenShare,
      mayCapLoop: tiles.some(({ mayCapLoop }) => mayCapLoop),
      runs,
      milliseconds,
      tiles: listed?.map(tileData),
    },
    lines: [
      ...(listed ?? []).map(
        ({ x, y, width, height, bound }) =>
          `${x},${y},${width},${height}  ${bound.map(rangeText).join("  ")}`,
      ),
      `Proved ${percent}% of the picture to within ${options.tolerance} levels: ${tiles.length} tiles, ${runs} runs, ${Math.round(milliseconds)} ms.`,
    ],
  };
}

function rangeText(range: Interval): string {
  if (!hasNumbers(range)) return "NaN";
  return `[${formatFloat(range.lo)}, ${formatFloat(range.hi)}]${range.nan ? " or NaN" : ""}`;
}
