import type { Program } from "../language/program";
import { LIMITS, requireWithin } from "../text/limits";
import { topOf } from "../text/span";
import { bufferSize } from "./buffers";
import type { Moment, Supplies } from "./scene";
import { textureSize } from "./texels";

/** What the CPU engine takes, whatever the format. */
const TEXEL_BYTES = 16;
const SMALLEST: Moment = { width: 1, height: 1, time: 0 };

/**
 * Throws a SourceError at the largest buffer or texture, if together they are past their limit. With
 * no moment, it asks whether any size of picture has room.
 */
export function requireRoom({ file, globals }: Program, supplies: Supplies, moment?: Moment): void {
  const sizes = [
    ...supplies.variables.map((variable) => ({
      name: variable.name,
      bytes: bufferSize(supplies, variable, moment ?? SMALLEST),
    })),
    ...supplies.textures.map((texture) => {
      const { width, height, depth } = textureSize(texture, moment ?? SMALLEST);
      return { name: texture.name, bytes: width * height * depth * TEXEL_BYTES };
    }),
  ];
  const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
  const [largest] = sizes.sort((a, b) => b.bytes - a.bytes);
  const span = globals.find(({ name }) => name === largest?.name)?.nameSyntax.span;
  const subject = moment ? `At ${moment.width}×${moment.height}, the shader` : "The shader";
  requireWithin(LIMITS.allMemory, total, subject, span ?? topOf(file));
}
