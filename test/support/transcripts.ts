import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../rig/paths.mjs";
import { DebugClient } from "./debug-client";

type Talk = (client: DebugClient) => Promise<unknown>;

/** A missing transcript fails. `UPDATE_TRANSCRIPTS=1` writes them all, to be read before they are kept. */
export function transcriptsIn(within: string): (name: string, talk: Talk, steps?: number) => void {
  const folder = join(root, "test", "transcripts", within);
  const names: string[] = [];
  test("every transcript belongs to a test", () => {
    expect(names).toEqual(
      expect.arrayContaining(readdirSync(folder).filter((name) => name.endsWith(".txt"))),
    );
  });
  return (name, talk, steps) => {
    names.push(`${name}.txt`);
    test(name, async () => {
      const client = new DebugClient(steps ? { steps, changes: Infinity } : undefined);
      await talk(client);
      const [path, text] = [join(folder, `${name}.txt`), `${client.transcript.join("\n")}\n`];
      if (process.env.UPDATE_TRANSCRIPTS) writeFileSync(path, text);
      expect(text).toBe(readFileSync(path, "utf8"));
    });
  };
}
