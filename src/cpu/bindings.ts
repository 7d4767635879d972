import { type TexelFormat, texelFormat } from "../assets/texel-formats";
import type { Code, Memory } from "../ir/code";
import { effectsOf, lastingWrites } from "../ir/effects";
import { runtimeLength } from "../ir/shared-memory";
import { sizeInputs } from "../ir/textures/image";
import { toWord } from "../ops/words";
import { bufferBytes, bufferSize } from "../scene/buffers";
import { viewOf } from "../scene/pack";
import type { Texture } from "../scene/resources";
import type { Moment, Scene } from "../scene/scene";
import { type MipLevel, textureLevels } from "../scene/texels";
import { variableValue } from "../scene/values";
import { cached } from "../text/cached";
import { at, times } from "../text/lists";
import type { Bindings, Shading } from "./shading";

/** The words of the buffers and textures that have been written, by name. The rest are fresh. */
export type Contents = ReadonlyMap<string, Uint32Array>;

export const FRESH: Contents = new Map();

const decodedLevels = new WeakMap<readonly MipLevel[], Uint32Array>();

/** Contents of a size that no longer fits start afresh. */
export function bindingsOf(code: Code, scene: Scene, moment: Moment, contents = FRESH): Bindings {
  return {
    inputs: [...code.inputs].map(([name, start]) => ({
      start,
      values: inputOf(scene, name, moment),
    })),
    memories: code.memories.map((memory) => {
      const [fresh, kept] = [freshWords(scene, memory, moment), contents.get(memory.name)];
      return kept?.length === fresh.length ? kept : fresh;
    }),
    loopLimit: scene.loopLimit,
  };
}

/** What the shading has written so far, in arrays that it no longer touches. */
export function contentsOf(code: Code, shading: Shading): Contents {
  const lasting = lastingWrites(code);
  return new Map(
    lasting.map((memory) => [at(code.memories, memory).name, shading.wordsOf(memory)]),
  );
}

/** Whether any of these stages reads a buffer or a texture that any of them writes, or a copy of one. */
export function readsLeftovers({ textures }: Scene, codes: readonly Code[]): boolean {
  const namesOf = (code: Code, memories: Iterable<number>): string[] =>
    [...memories].map((memory) => at(code.memories, memory).name);
  const written = codes.flatMap((code) => namesOf(code, lastingWrites(code)));
  return codes
    .flatMap((code) => namesOf(code, effectsOf(code).read))
    .some((name) => written.includes(textures.find((own) => own.name === name)?.copyOf ?? name));
}

export function freshTexels(texture: Texture, moment: Moment): Uint32Array {
  const levels = textureLevels(texture, moment);
  return cached(decodedLevels, levels, () => decode(texture, levels));
}

function inputOf(scene: Scene, name: string, moment: Moment): number[] {
  const texture = scene.textures.find((own) => own.name === name);
  if (texture) return sizeInputs(textureLevels(texture, moment));
  const variable = variableNamed(scene, name);
  if (variable.space !== "storage") return variableValue(scene, variable, moment);
  return [runtimeLength(variable.type, bufferSize(scene, variable, moment))];
}

function freshWords(scene: Scene, memory: Memory, moment: Moment): Uint32Array {
  if (memory.kind === "workgroup") return new Uint32Array(memory.words);
  if (memory.kind === "texture") return freshTexels(memory.texture, moment);
  return new Uint32Array(bufferBytes(scene, variableNamed(scene, memory.name), moment).buffer);
}

export function variableNamed({ variables }: Scene, name: string): Scene["variables"][number] {
  const variable = variables.find((own) => own.name === name);
  if (!variable) throw new RangeError(`The scene has no variable \`${name}\`.`);
  return variable;
}

function decode(texture: Texture, levels: readonly MipLevel[]): Uint32Array {
  const format = texelFormat(texture.format);
  const total = levels.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const words = new Uint32Array((total / format.bytes) * 4);
  if (texture.content === "zeros" && format.channels === 4) return words;
  const table = texture.format.startsWith("rgba8") ? wordsOfBytes(format) : undefined;
  let index = 0;
  for (const { bytes } of levels) {
    if (table) {
      for (let byte = 0; byte < bytes.length; byte++)
        words[index++] = table[4 * (bytes[byte] ?? 0) + (byte & 3)] ?? 0;
      continue;
    }
    const view = viewOf(bytes);
    for (let offset = 0; offset < bytes.length; offset += format.bytes)
      for (const value of format.read(view, offset)) words[index++] = toWord(value, format.scalar);
  }
  return words;
}

/** For each byte, its word in each channel. `read` makes a list for each texel, which is slow for an image. */
function wordsOfBytes(format: TexelFormat): Uint32Array {
  const texels = times(256, (byte) => format.read(viewOf(new Uint8Array(4).fill(byte)), 0));
  return Uint32Array.from(texels.flat(), (value) => toWord(value, format.scalar));
}
