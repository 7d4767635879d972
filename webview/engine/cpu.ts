import { History } from "../../src/cpu/history";
import type { Occasion, RenderedPicture, Subject } from "../../src/protocol/worker";
import type { Moment } from "../../src/scene/scene";
import { hasError } from "../../src/text/diagnostic";
import { context2d, element } from "../dom";
import { Lane } from "../lane";
import { paintDigits, paintImage, paintMarker } from "../picture/paint-2d";
import type { Engine, Picture, Runner } from "./engine";

export function startCpuEngine(reason: string): Engine {
  const canvas = element("canvas");
  const image = element("canvas");
  // A worker each, so that neither an edit nor a hover waits for a frame.
  const lanes = { check: new Lane(), render: new Lane(), probe: new Lane() };
  const life = new AbortController();

  const picture: Picture = {
    paint(framing, marker, label) {
      const context = paintImage(canvas, image, framing);
      if (marker) paintMarker(context, marker);
      if (label) paintDigits(context, label);
    },
  };

  const runnerOf = (subject: Subject): Runner => {
    const history = new History();
    const occasionOf = (moment: Moment): Occasion => ({
      moment,
      start: history.startOf(moment.step),
    });
    return {
      draw: (moment, audience, signal) =>
        new Promise((resolve) => {
          const input = occasionOf(moment);
          const receive = ({ bytes, draft, cappedLoops, left }: RenderedPicture): void => {
            if (left) history.record(moment.step, input.start, left);
            [image.width, image.height] = [moment.width, moment.height];
            context2d(image).putImageData(new ImageData(bytes, moment.width), 0, 0);
            audience.show(picture, draft);
            audience.reportCapped(cappedLoops);
            resolve();
          };
          lanes.render
            .run({ name: "render", subject, input }, receive, signal)
            .catch((error: unknown) => {
              audience.fail(error);
            })
            .finally(resolve);
        }),
      probe: (moment, pixel, signal) =>
        lanes.probe.ask(
          { name: "probe", subject, input: { ...occasionOf(moment), pixel } },
          signal,
        ),
      vertices: (moment, ids, signal) =>
        lanes.probe.ask(
          { name: "vertices", subject, input: { ...occasionOf(moment), ids } },
          signal,
        ),
      invocation: (moment, id, signal) =>
        lanes.probe.ask(
          { name: "invocation", subject, input: { ...occasionOf(moment), id } },
          signal,
        ),
      readBuffer: (moment, range, signal) =>
        lanes.probe.ask(
          { name: "readBuffer", subject, input: { ...occasionOf(moment), range } },
          signal,
        ),
      destroy: () => undefined,
    };
  };

  return {
    name: "cpu",
    reason,
    canvas,
    async load({ request }, revision) {
      const subject = { revision, request };
      const task = { name: "check", subject, input: null } as const;
      const diagnostics = (await lanes.check.ask(task, life.signal)) ?? [];
      return { runner: hasError(diagnostics) ? undefined : runnerOf(subject), diagnostics };
    },
    destroy() {
      life.abort();
      for (const lane of Object.values(lanes)) lane.rest();
    },
  };
}
