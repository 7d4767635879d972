import { CpuRenderer } from "../../src/cpu/renderer";
import { exportDigits } from "../../src/export/digits";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { Prover } from "../../src/proof/prover";
import type { Shader } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { verdictsOf } from "./check";
import { DebugClient } from "./debug-client";

export const TINY = { width: 4, height: 2, time: 0 };
/** The pixel that each stage is asked about. */
export const COLUMN = 3;
const PIXEL = [COLUMN, 0] as const;
const REGION = { x: COLUMN, y: 0, width: 1, height: 1 };

/** All that can be done with a shader and no GPU, each on a tiny picture. */
export const STAGES = {
  instrument: (shader: Shader) => instrument(shader),
  probe: (shader: Shader) =>
    new CpuRenderer(shader.program, shader.scene, TINY, shader).probe(PIXEL),
  frame: ({ program, scene }: Shader) =>
    new CpuRenderer(program, scene, TINY, undefined, { backend: compiledBackend }).render(REGION),
  proof: (shader: Shader) => new Prover(shader, TINY).bound({ x: 0, y: 0, ...TINY }),
  check: (shader: Shader, milliseconds = 1000) => verdictsOf(shader, TINY, milliseconds),
  export: (shader: Shader) => exportDigits(shader, PIXEL),
  /** The variables at the end of the entry point. */
  async trace({ request }: Shader) {
    const client = new DebugClient();
    await client.ask("launch", { request, moment: TINY, subject: { pixel: PIXEL } });
    await client.ask("configurationDone");
    await client.move("continue");
    return Object.values(await client.look()).flat();
  },
};

/** Throws what the GPU's compiler says, if it refuses. */
export async function probeOnGpu(device: GPUDevice, shader: Shader) {
  const { shader: compiled, diagnostics } = await GpuShader.compile(device, instrument(shader));
  if (!compiled) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return compiled.probe(TINY, PIXEL).finally(() => compiled.destroy());
}
