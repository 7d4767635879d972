/** Windows resets a GPU that is busy for longer than this, and elsewhere the window hangs. */
export const SLOWEST_FRAME_MS = 2000;

export const FIRST_TRIAL_SIDE = 16;

/** A small picture leaves much of a GPU idle, so only a trial this long shows that pixels are slow. */
const TELLING_TRIAL_MS = 400;

/** What a frame of the smaller picture should take. */
const LOWERED_FRAME_MS = 250;

/** A trial this long is worth another, of one pixel, to learn how much of it is not for pixels. */
const LONG_TRIAL_MS = 50;

const [LEAST_GROWTH, MOST_GROWTH] = [1.25, 4];
const RETRIALS = 2;

/**
 * The longest side to draw at, or nothing if the whole picture is quick enough. `time` draws a
 * picture with that longest side, and gives the milliseconds. After a frame that `wasSlow`, a quick
 * trial proves nothing, since the cost may lie in pixels that a small picture lacks.
 */
export async function findSlowSide(
  time: (side: number) => Promise<number>,
  fullSide: number,
  wasSlow: boolean,
): Promise<number | undefined> {
  let overhead = 0;
  for (let side = FIRST_TRIAL_SIDE; side < fullSide;) {
    let least = await time(side);
    // Compiling, vertices and a busy machine take time too, and fewer pixels would not help.
    if (overhead === 0 && least > LONG_TRIAL_MS) overhead = await time(1);
    for (let retrial = 0; retrial < RETRIALS && least - overhead > TELLING_TRIAL_MS; retrial++) {
      overhead = Math.max(overhead, await time(1));
      least = Math.min(least, await time(side));
    }
    const cost = least - overhead;
    const areas = (fullSide / side) ** 2;
    if (cost * areas > SLOWEST_FRAME_MS && cost > TELLING_TRIAL_MS)
      return Math.ceil(side * Math.sqrt(LOWERED_FRAME_MS / cost));
    // What seems overhead may be one slow pixel, on a GPU that draws thousands in the same time.
    if (least * areas <= SLOWEST_FRAME_MS && !wasSlow) break;
    const growth = LEAST_GROWTH * Math.sqrt(TELLING_TRIAL_MS / Math.max(cost, 1));
    side = Math.ceil(side * Math.min(Math.max(growth, LEAST_GROWTH), MOST_GROWTH));
  }
  return undefined;
}
