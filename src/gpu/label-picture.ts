import type { PlacedLabel } from "../digits/label";
import { checked } from "./checked";
import { LabelPass } from "./label-pass";
import { submit } from "./memory";
import { readTexture } from "./read-back";

/** A label alone, as 8-bit RGBA that is transparent everywhere else. */
export async function renderLabel(
  device: GPUDevice,
  label: PlacedLabel,
  { width, height }: { width: number; height: number },
): Promise<Uint8Array> {
  const format = "rgba8unorm";
  const labels = await LabelPass.create(device, format);
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [width, height], format, usage });
  try {
    const bytes = await checked(device, () => {
      submit(device, (encoder) => {
        const pass = encoder.beginRenderPass({
          colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
        });
        labels.draw(pass, label, [width, height]);
        pass.end();
      });
      return readTexture(device, texture, 4);
    });
    return new Uint8Array(bytes);
  } finally {
    labels.destroy();
    texture.destroy();
  }
}
