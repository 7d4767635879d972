import { expect, test } from "vitest";
import { findSlowSide } from "../../webview/preview/slow-side";

const FULL = 1000;

/** `cost` gives the milliseconds of a trial from its side, and from how many came before it. */
async function search(cost: (side: number, trial: number) => number, wasSlow = false) {
  const times: number[] = [];
  const time = (side: number) => Promise.resolve((times[times.length] = cost(side, times.length)));
  return { side: await findSlowSide(time, FULL, wasSlow), times };
}

const frameOf = (milliseconds: number) => (side: number) => 1 + milliseconds * (side / FULL) ** 2;

test.each([1, 100, 1500])(
  "a frame of %i ms stays whole, after trials that cost little",
  async (ms) => {
    const { side, times } = await search(frameOf(ms));
    expect(side).toBeUndefined();
    expect(times.reduce((sum, own) => sum + own)).toBeLessThan(15);
  },
);

test.each([2500, 60_000, 3_600_000])(
  "a frame of %i ms is lowered, with no long trial",
  async (ms) => {
    const { side, times } = await search(frameOf(ms));
    expect(frameOf(ms)(side!)).toBeGreaterThan(200);
    expect(frameOf(ms)(side!)).toBeLessThan(320);
    expect(Math.max(...times)).toBeLessThan(1000);
  },
);

test("time that fewer pixels would not save lowers nothing", async () => {
  const compiling = (side: number, trial: number) => (trial === 0 ? 5000 : frameOf(10)(side));
  const vertices = (side: number) => 900 + frameOf(10)(side);
  const hiccups = (_side: number, trial: number) => (trial === 0 || trial === 2 ? 900 : 2);
  // A large GPU takes no longer over many pixels than over one.
  const parallel = (side: number) => 450 * Math.max(1, (side / 600) ** 2);
  for (const cost of [compiling, vertices, hiccups, parallel])
    expect((await search(cost)).side).toBeUndefined();
});

test.each([100, 300, 390, 900])(
  "vertices that take %i ms are drawn only a few times",
  async (ms) => {
    const { times } = await search((side) => ms + frameOf(10)(side));
    expect(times.length).toBeLessThanOrEqual(4);
  },
);

test("slow pixels are found on a GPU that draws thousands in the time of one", async () => {
  const { side } = await search((own) => 450 * Math.max(1, (own / 128) ** 2));
  expect(side).toBeLessThan(200);
});

test("after a slow frame, a cost that small pictures lack is found", async () => {
  const growing = (side: number) => 1 + 20_000 * (side / FULL) ** 4;
  expect((await search(growing)).side).toBeUndefined();
  expect(growing((await search(growing, true)).side!)).toBeLessThan(300);
});
