import { FRESH, readsLeftovers } from "../cpu/bindings";
import { runPatiently } from "../cpu/patience";
import { CpuRenderer } from "../cpu/renderer";
import { codeOf } from "../cpu/stage";
import { finish } from "../cpu/work";
import type { Program } from "../language/program";
import { pictureOf } from "../scene/dispatch";
import type { ComputeScene, DrawScene, Moment, Scene } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { turnsAt, turnsOf } from "../scene/turns";
import type { Shader } from "../shader/prepare";
import { STORED_COLORS, storeAsFragment } from "../shader/store-as-fragment";
import { SourceError } from "../text/diagnostic";
import { compiledBackend } from "../wasm/backend";

interface Drawn {
  readonly program: Program;
  readonly scene: DrawScene;
}

const latest = new WeakMap<Shader, { moment: string; drawn: Drawn | string }>();

/**
 * What the prover bounds. A compute stage is stood in for by a fragment stage, whose bounds hold
 * for it because the two pictures are first found to be the same. Throws a SourceError if they are not.
 */
export function drawnAs(shader: Shader, moment: Moment): Drawn {
  const { program, scene } = shader;
  if (scene.kind === "draw") return { program, scene };
  const [known, key] = [latest.get(shader), JSON.stringify(moment)];
  const drawn = known?.moment === key ? known.drawn : standIn(shader, scene, moment);
  latest.set(shader, { moment: key, drawn });
  if (typeof drawn !== "string") return drawn;
  const { name, nameSyntax } = entryPoint(program, scene.entry);
  const message = `\`${name}\` is a compute stage, and has no tiles because ${drawn}. Its assertions and hazards can still be checked.`;
  throw new SourceError(message, nameSyntax.span);
}

/** Gives the reason if there is none. */
function standIn(shader: Shader, scene: ComputeScene, moment: Moment): Drawn | string {
  const picture = pictureOf(scene);
  if (!picture) return "it stores no picture";
  if (!STORED_COLORS[picture.format])
    return `its picture is ${picture.format}, and not one of ${Object.keys(STORED_COLORS).join(", ")}`;
  // A later frame may read what a pass that runs once has left.
  const codes = turnsOf(scene).map((turn) => codeOf(shader.program, turn.scene, turn.scene.entry));
  if (readsLeftovers(scene, codes))
    return "it reads what other invocations, passes or frames write";
  const last = turnsAt(scene, moment).at(-1)?.scene ?? scene;
  const drawn = storeAsFragment(shader, last, picture, moment);
  if (typeof drawn === "string") return drawn;

  const rendererOf = (program: Program, own: Scene): CpuRenderer =>
    new CpuRenderer(program, own, moment, undefined, { backend: compiledBackend, start: FRESH });
  const stored = rendererOf(shader.program, scene);
  if (!finish(runPatiently(stored))) return "a loop was stopped";
  const [texels, pixels] = [
    stored.render().pixels,
    rendererOf(drawn.program, drawn.scene).render().pixels,
  ];
  const differing = texels.findIndex((channel, index) => !Object.is(channel, pixels[index])) >> 2;
  if (differing >= 0) {
    const texel = `${differing % moment.width}, ${Math.floor(differing / moment.width)}`;
    return `texel ${texel} is not what invocation ${texel}, 0 of \`${last.entry}\` stores`;
  }
  const isBlank = (_: number, index: number): boolean =>
    index % 4 === 0 && !texels.subarray(index, index + 4).some(Boolean);
  const mayHoldOlder = scene.keeps && (moment.step ?? 0) > 0 && texels.some(isBlank);
  return mayHoldOlder ? "some texels may hold what an earlier frame stored" : drawn;
}
