import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DISK_READER, absolute } from "../../src/cli/disk";
import type { Reader } from "../../src/dialects/reader";
import { exercise } from "../support/mutants";
import { mutated, seededDice } from "../support/mutate";
import { MUTATED_PROJECTS } from "../support/mutated-projects";

/** `MUTANTS` is how many to try of each project, and `MUTATED` a folder of shaders to add. */
const { MUTANTS = "30", MUTATED } = process.env;

async function tryMutants(root: string, files: readonly string[], reader: Reader) {
  const outcomes = new Set<boolean>();
  for (let seed = 0; seed < Number(MUTANTS); seed++) {
    const roll = seededDice(Math.imul(seed, 0x9e3779b9));
    const file = roll(2) ? root : files[roll(files.length)];
    const text = mutated(reader.read(file), roll);
    const read = (path: string) => (path === file ? text : reader.read(path));
    try {
      outcomes.add(await exercise(root, read(root), { ...reader, read }, roll));
    } catch (cause) {
      throw new Error(`Seed ${seed} gave this ${file}:\n${text}`, { cause });
    }
  }
  return outcomes;
}

test.each(Object.entries(MUTATED_PROJECTS))(
  "slips in %s give diagnostics, and those that run pass through every stage",
  async (_, texts) => {
    const files = Object.keys(texts);
    const reader = {
      read: (path: string) => texts[path],
      list: (folder: string) =>
        files.flatMap((file) =>
          file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : [],
        ),
    };
    expect(await exercise(files[0], texts[files[0]], reader, seededDice(1))).toBe(true);
    expect(await tryMutants(files[0], files, reader)).toEqual(new Set([true, false]));
  },
  1200 * Number(MUTANTS),
);

for (const name of MUTATED ? readdirSync(MUTATED, { recursive: true, encoding: "utf8" }) : []) {
  if (!/\.w[eg]sl$/.test(name)) continue;
  const file = absolute(join(MUTATED, name));
  test(`slips in ${name} give diagnostics`, async () => {
    await expect(tryMutants(file, [file], DISK_READER)).resolves.toBeDefined();
  }, 0);
}
