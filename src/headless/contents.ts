import { partOffsets, strideOf } from "../language/layout";
import type { Type } from "../ops/types";
import { bufferSize } from "../scene/buffers";
import type { Variable } from "../scene/scene";
import { at } from "../text/lists";
import type { Engine } from "./engine";
import type { ShaderFile } from "./shader-file";

/** The type with the length that `arrayLength` gives its runtime-sized array in this many bytes. */
export function sizedType(type: Type, bytes: number): Type {
  if (type.kind === "array" && type.count === undefined)
    return { ...type, count: Math.floor(bytes / strideOf(type.element)) };
  if (type.kind !== "struct") return type;
  const index = type.members.length - 1;
  const last = at(type.members, index);
  const sized = sizedType(last.type, bytes - at(partOffsets(type), index));
  if (sized === last.type) return type;
  return { ...type, members: type.members.with(index, { ...last, type: sized }) };
}

/** Storage buffers' bytes as the frame leaves them, by name. */
export async function contentsOf(
  file: ShaderFile,
  engine: Engine,
  variables: readonly Variable[],
): Promise<Map<string, Uint8Array>> {
  // Only a frame tells of the loops that were stopped on the way to these contents.
  file.reportCapped((await engine.render()).cappedLoops);
  const contents = new Map<string, Uint8Array>();
  for (const variable of variables) {
    const size = bufferSize(file.requireShader().scene, variable, file.moment);
    contents.set(
      variable.name,
      await engine.readBuffer({ variable: variable.name, offset: 0, size }),
    );
  }
  return contents;
}
