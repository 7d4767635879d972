import type { PreviewSettings } from "../../src/protocol/state";
import { messageOf } from "../../src/text/diagnostic";
import type { PanelStore } from "../state";
import { startCpuEngine } from "./cpu";
import type { Engine } from "./engine";
import { type GpuEvents, startGpuEngine } from "./gpu";

/** A shader that has cost the device this often will only do so again. */
const MAX_LOSSES = 3;

/** Keeps an engine in the store: the GPU where that is wanted and can be had, or else the CPU. */
export function supplyEngine(store: PanelStore): void {
  let attempts = 0;
  let losses = 0;

  const replace = async (wanted: PreviewSettings["engine"]): Promise<void> => {
    const attempt = ++attempts;
    store.state.engine?.destroy();
    store.update({ engine: undefined, loaded: undefined, shown: undefined, fault: undefined });
    const engine = await startEngine(wanted, losses, {
      lost() {
        if (attempt !== attempts) return;
        losses++;
        void replace(wanted);
      },
      error(message) {
        if (attempt === attempts && !store.state.fault) store.update({ fault: message });
      },
    });
    if (attempt === attempts) store.update({ engine });
    else engine.destroy();
  };

  store.watch(
    ({ settings, restarts }) => [settings?.engine, restarts],
    (wanted) => {
      losses = 0;
      if (wanted) void replace(wanted);
    },
  );
}

async function startEngine(
  wanted: PreviewSettings["engine"],
  losses: number,
  events: GpuEvents,
): Promise<Engine> {
  if (wanted === "cpu") return startCpuEngine("The engine setting asks for the CPU.");
  const lost = "The GPU device was lost, and could not be regained.";
  if (losses >= MAX_LOSSES) return startCpuEngine(lost);
  try {
    const gpu = await startGpuEngine(events);
    return gpu ?? startCpuEngine(losses > 0 ? lost : "This window has no WebGPU adapter.");
  } catch (error) {
    return startCpuEngine(`The GPU could not be started: ${messageOf(error)}`);
  }
}
