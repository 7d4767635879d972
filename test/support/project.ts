import { CpuRenderer } from "../../src/cpu/renderer";
import { toProblem } from "../../src/dialects/places";
import type { Reader } from "../../src/dialects/reader";
import { gather } from "../../src/shader/gather";
import { type Prepared, type ShaderRequest, prepare } from "../../src/shader/prepare";
import { MOMENT } from "./observe";

export const ROOT = "/game/assets/shaders/main.wgsl";

/** Prepares a shader that is kept among these files, which are given by their whole paths. */
export function prepareAmong(
  text: string,
  files: Record<string, string> = {},
  request: Partial<ShaderRequest> = {},
): Prepared {
  const all = { ...files, [request.file ?? ROOT]: text };
  const reader: Reader = {
    read: (path) => all[path],
    list(folder) {
      const prefix = folder.endsWith("/") ? folder : `${folder}/`;
      const below = Object.keys(all).filter((path) => path.startsWith(prefix));
      return [
        ...new Set(below.map((path) => path.slice(prefix.length).replace(/\/.*/, "/"))),
      ].sort();
    },
  };
  return prepare(gather({ file: ROOT, text, ...request }, reader).request);
}

/** Each as `file:line:column message`, with only the last name of the file's path. */
export function problemsOf({ source, diagnostics }: Prepared): string[] {
  return diagnostics.map((diagnostic) => {
    const { file, line, column, message } = toProblem(source, diagnostic);
    return `${file.split("/").at(-1)}:${line}:${column} ${message}`;
  });
}

export function colorOf(prepared: Prepared, moment = MOMENT, pixel = [4, 6] as const): number[] {
  const { shader } = prepared;
  if (!shader) throw new Error(problemsOf(prepared).join("\n") || prepared.obstacle?.message);
  return [...new CpuRenderer(shader.program, shader.scene, moment, shader).probe(pixel).color!];
}

/** A fragment stage on one line, whose colour is this one number. */
export function showing(value: string): string {
  return `@fragment fn main() -> @location(0) vec4f { return vec4f(f32(${value})); }`;
}
