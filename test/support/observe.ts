import { expect } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { toProblem } from "../../src/dialects/places";
import { hitsText } from "../../src/report/values";
import type { PixelReport } from "../../src/scene/results";
import { type Shader, type ShaderRequest, prepare } from "../../src/shader/prepare";
import { FILE } from "./marked-text";

export const MOMENT = { width: 16, height: 8, time: 0 };

/** Runs the shader on the CPU where `position.xy` is (4.5, 6.5). */
export function probe(shader: Shader): PixelReport {
  return new CpuRenderer(shader.program, shader.scene, MOMENT, shader).probe([4, 6]);
}

export function shaderOf(text: string, request: Partial<ShaderRequest> = {}): Shader {
  const { shader, diagnostics, obstacle } = prepare({ file: FILE, text, ...request });
  if (!shader) throw new Error(`${(obstacle ?? diagnostics[0]).message}\n${text}`);
  return shader;
}

/**
 * Each line's `//=>` must list what it prints, as `x = 1, 2`, and what it is warned of, as
 * `! some of the words`, with ` | ` between them. A line with no mark must do neither.
 */
export function checkPrints(fixture: string): void {
  const lines = fixture.split("\n").map((line) => line.split(/ *\/\/=> /));
  const text = lines.map(([code]) => code).join("\n");
  const shader = shaderOf(text);
  const report = probe(shader);
  const seen: string[][] = lines.map(() => []);
  for (const [index, { line, expression, type }] of shader.prints.entries()) {
    seen[line - 1].push(`${expression} = ${hitsText(type, report.prints[index])}`);
  }
  for (const diagnostic of prepare({ file: FILE, text }).diagnostics) {
    const { line, message } = toProblem(shader.source, diagnostic);
    const marks = lines[line - 1][1]?.split(" | ") ?? [];
    const mark = marks.find((item) => item.startsWith("! ") && message.includes(item.slice(2)));
    seen[line - 1].push(mark ?? `! ${message}`);
  }
  const marked = (code: string, mark = ""): string => (mark ? `${code} //=> ${mark}` : code);
  expect(lines.map(([code], index) => marked(code, seen[index].join(" | "))).join("\n")).toBe(
    lines.map(([code, mark]) => marked(code, mark)).join("\n"),
  );
}
