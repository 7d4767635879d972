import type { Moment } from "../scene/scene";

/** Holds any value that a shader returns, unclamped and to the last bit. */
export const PICTURE_FORMAT: GPUTextureFormat = "rgba32float";

/** A picture to draw into, which is made again only when its size changes. */
export class Target {
  private texture: GPUTexture | undefined;

  constructor(private readonly device: GPUDevice) {}

  sized({ width, height }: Moment): GPUTexture {
    if (this.texture?.width === width && this.texture.height === height) return this.texture;
    this.destroy();
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC } = GPUTextureUsage;
    this.texture = this.device.createTexture({
      size: [width, height],
      format: PICTURE_FORMAT,
      usage: RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC,
    });
    return this.texture;
  }

  destroy(): void {
    this.texture?.destroy();
  }
}
