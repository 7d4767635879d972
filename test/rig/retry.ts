import { setTimeout as sleep } from "node:timers/promises";

/** How long one step of an attempt may wait before the whole attempt starts again. */
export const ATTEMPT = { timeout: 5_000 };

const PATIENCE_MS = 60_000;

/**
 * Repeats a gesture until it has had its effect. A workbench that is starting or moving focus
 * drops keys and closes pickers, and gives no signal for when it has settled.
 */
export async function retry<T>(goal: string, attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (cause) {
      if (Date.now() > deadline) throw new Error(`Could not ${goal}.`, { cause });
      await sleep(100);
    }
  }
}
