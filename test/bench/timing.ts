import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../rig/paths.mjs";

export const casePath = (file: string): string => join(root, "test", "cases", file);
export const caseRequest = (file: string) => ({ file, text: readFileSync(casePath(file), "utf8") });

export const ratio = (time: number, base: number): string =>
  `${Number((time / base).toPrecision(2))}x`;

/** The fastest run leaves out compiling, and whatever else the machine was doing. */
export async function bestTimes(
  runs: number,
  work: () => unknown,
): Promise<{ wall: number; cpu: number }> {
  const best = { wall: Infinity, cpu: Infinity };
  for (let run = 0; run < runs; run++) {
    const [start, before] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(before);
    best.wall = Math.min(best.wall, performance.now() - start);
    best.cpu = Math.min(best.cpu, (user + system) / 1000);
  }
  return best;
}

export async function bestTime(runs: number, work: () => unknown): Promise<number> {
  return (await bestTimes(runs, work)).wall;
}

/** The best times of each work. They take turns, so a spell of other load falls on all alike. */
export async function bestInTurns(
  runs: number,
  works: readonly (() => unknown)[],
): Promise<{ wall: number; cpu: number }[]> {
  const bests = works.map(() => ({ wall: Infinity, cpu: Infinity }));
  for (let run = 0; run < runs; run++) {
    for (const [index, work] of works.entries()) {
      const { wall, cpu } = await bestTimes(1, work);
      bests[index] = {
        wall: Math.min(wall, bests[index].wall),
        cpu: Math.min(cpu, bests[index].cpu),
      };
    }
  }
  return bests;
}
