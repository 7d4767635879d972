import { History } from "../../src/cpu/history";
import type { InputOf, Occasion, Subject, TaskName } from "../../src/protocol/worker";
import type { Moment } from "../../src/scene/scene";
import { hasError } from "../../src/text/diagnostic";
import { context2d, element, sizeCanvas } from "../dom";
import { Lane } from "../lane";
import { paintDigits, paintImage, paintMarker } from "../picture/paint-2d";
import type { Engine, Picture, Runner } from "./engine";
import { sharedValues } from "./shared-values";
import { type JoinedPicture, Sharing, renderLanes } from "./sharing";

export function startCpuEngine(reason: string): Engine {
  const canvas = element("canvas");
  const image = element("canvas");
  // Workers of their own, so that neither an edit nor a hover waits for a frame.
  const lanes = { check: new Lane(), probe: new Lane() };
  const pool = renderLanes();
  const life = new AbortController();

  const picture: Picture = {
    paint(framing, marker, label) {
      const context = paintImage(canvas, image, framing);
      if (marker) paintMarker(context, marker);
      if (label) paintDigits(context, label);
    },
  };

  const histories = new WeakMap<Runner, History>();
  const runnerOf = (subject: Subject, isWhole: boolean, history: History): Runner => {
    const workers = isWhole ? pool.slice(0, 1) : pool;
    const sharing = new Sharing(workers, subject);
    const occasionOf = (moment: Moment): Occasion => ({
      moment,
      start: history.startOf(moment.step),
    });
    const ask = <Name extends TaskName>(name: Name, input: InputOf<Name>, signal: AbortSignal) =>
      lanes.probe.ask({ name, subject, input }, signal);
    return {
      draw: (moment, audience, signal) =>
        new Promise((resolve) => {
          const input = occasionOf(moment);
          const receive = ({
            pixels,
            draft,
            cappedLoops,
            loopLimit,
            left,
          }: JoinedPicture): void => {
            if (left) history.record(moment.step, input.start, left);
            sizeCanvas(image, moment.width, moment.height);
            context2d(image).putImageData(pixels, 0, 0);
            audience.show(picture, draft);
            audience.reportCapped(cappedLoops, loopLimit);
            resolve();
          };
          sharing
            .render(input, receive, signal)
            .catch((error: unknown) => {
              audience.fail(error);
            })
            .finally(resolve);
        }),
      probe: (moment, pixel, signal) => ask("probe", { ...occasionOf(moment), pixel }, signal),
      colors: (moment, region, signal) => ask("colors", { ...occasionOf(moment), region }, signal),
      vertices: (moment, ids, signal) => ask("vertices", { ...occasionOf(moment), ids }, signal),
      invocation: (moment, id, signal) => ask("invocation", { ...occasionOf(moment), id }, signal),
      readBuffer: (moment, range, signal) =>
        ask("readBuffer", { ...occasionOf(moment), range }, signal),
      valueFrame: (moment, request, signal) =>
        sharedValues(workers, subject, { ...occasionOf(moment), request }, signal),
      destroy: () => undefined,
    };
  };

  return {
    name: "cpu",
    reason,
    canvas,
    async load({ request }, revision, lender) {
      const subject = { revision, request };
      const task = { name: "check", subject, input: null } as const;
      const { diagnostics = [], isWhole = false } =
        (await lanes.check.ask(task, life.signal)) ?? {};
      if (hasError(diagnostics)) return { diagnostics };
      const history = (lender && histories.get(lender)) ?? new History();
      const runner = runnerOf(subject, isWhole, history);
      histories.set(runner, history);
      return { runner, diagnostics };
    },
    destroy() {
      life.abort();
      for (const lane of [...Object.values(lanes), ...pool]) lane.rest();
    },
  };
}
