import { requestDevice } from "../../src/gpu/device";
import { LabelPass } from "../../src/gpu/label-pass";
import { PresentPass } from "../../src/gpu/present-pass";
import { GpuShader } from "../../src/gpu/shader";
import { element, sizeCanvas } from "../dom";
import type { Engine, Picture, Runner } from "./engine";

export interface GpuEvents {
  lost(): void;
  error(message: string): void;
}

/** Gives nothing where there is no adapter, which is normal on much of Linux. */
export async function startGpuEngine(events: GpuEvents): Promise<Engine | undefined> {
  const adapter = "gpu" in navigator ? await navigator.gpu.requestAdapter() : null;
  const canvas = element("canvas");
  const context = adapter && canvas.getContext("webgpu");
  if (!context) return undefined;

  const device = await requestDevice(adapter);
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: "premultiplied" });
  const [present, labels] = await Promise.all([
    PresentPass.create(device, format),
    LabelPass.create(device, format),
  ]);
  void device.lost.then(() => {
    events.lost();
  });
  device.addEventListener("uncapturederror", ({ error }) => {
    events.error(error.message);
  });

  const pictureOf = (texture: GPUTexture, isLinear?: boolean): Picture => ({
    paint(framing, marker, label) {
      sizeCanvas(canvas, ...framing.target);
      const encoder = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
      });
      present.draw(pass, texture, framing, marker, isLinear);
      if (label) labels.draw(pass, label, framing.target);
      pass.end();
      device.queue.submit([encoder.finish()]);
    },
  });

  const shaders = new WeakMap<Runner, GpuShader>();
  return {
    name: "gpu",
    canvas,
    async load({ instrumented }, _revision, lender) {
      const { shader, diagnostics } = await GpuShader.compile(device, instrumented);
      const shown = (texture: GPUTexture): Picture =>
        pictureOf(texture, instrumented.scene.isLinear);
      if (!shader) return { diagnostics };
      const [runner, kept] = [runnerOf(shader, shown), lender && shaders.get(lender)];
      if (kept) shader.startFrom(kept);
      shaders.set(runner, shader);
      return { runner, diagnostics };
    },
    destroy() {
      device.destroy();
    },
  };
}

function runnerOf(shader: GpuShader, pictureOf: (texture: GPUTexture) => Picture): Runner {
  let isRehearsed = false;
  return {
    async draw(moment, audience) {
      const { picture, cappedLoops } = await shader.drawFrame(moment);
      audience.show(pictureOf(picture));
      audience.reportCapped(cappedLoops);
      if (isRehearsed) return;
      // After the first picture, so that it does not wait for this, and the first hover need not.
      isRehearsed = true;
      await shader.rehearse(moment, "probe");
    },
    probe: (moment, pixel) => shader.probe(moment, pixel),
    colors: (moment, region) => shader.colors(moment, region),
    vertices: (moment, ids) => shader.vertices(moment, ids),
    invocation: (moment, id) => shader.invocation(moment, id),
    readBuffer: (moment, range) => shader.readBuffer(moment, range),
    valueFrame: (moment, request) => shader.valueFrame(moment, request),
    readPicture: async (moment) => (await shader.render(moment)).pixels,
    trial: (moment) => shader.trial(moment),
    destroy() {
      shader.destroy();
    },
  };
}
