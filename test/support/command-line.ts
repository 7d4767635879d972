import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { root } from "../rig/paths.mjs";

export const casesFolder = join(root, "test", "cases");
export const expected = JSON.parse(readFileSync(join(casesFolder, "expected.json"), "utf8"));

/** Runs the built command line in the folder of cases. */
export function lens(
  ...args: string[]
): Promise<{ status: number; stdout: string; stderr: string }> {
  const options = { cwd: casesFolder, maxBuffer: 1 << 28 };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [join(root, "dist", "cli.js"), ...args],
      options,
      (error, stdout, stderr) => resolve({ status: Number(error?.code ?? 0), stdout, stderr }),
    );
  });
}

export async function lensJson(...args: string[]) {
  const { status, stdout } = await lens(...args, "--json");
  return { status, ...JSON.parse(stdout) };
}

/** Gives paths in a folder that lasts for this test file, and writes any content that is given. */
export function scratchFiles(): (name: string, content?: string | Uint8Array) => string {
  const folder = mkdtempSync(join(tmpdir(), "wgsl lens "));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, content) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}

export function readNpy(path: string): { header: string; pixels: Float32Array } {
  const bytes = readFileSync(path);
  const start = 10 + bytes.readUInt16LE(8);
  return {
    header: bytes.toString("latin1", 0, start),
    pixels: new Float32Array(Uint8Array.from(bytes.subarray(start)).buffer),
  };
}

export async function checkPrintCase(
  { file, args, color = null, prints },
  engine: string,
): Promise<void> {
  const result = await lensJson("print", file, ...args, "--engine", engine);
  expect(result).toMatchObject({ status: 0, engine, color, diagnostics: [] });
  expect(result.prints.map(({ line, hits }) => ({ line, hits }))).toEqual(prints);
}
