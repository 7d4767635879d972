import type { Moment } from "../scene/scene";
import { cached } from "../text/cached";

/** Holds any value that a shader returns, unclamped and to the last bit. */
export const PICTURE_FORMAT: GPUTextureFormat = "rgba32float";

const views = new WeakMap<GPUTexture, GPUTextureView>();

export function viewOf(texture: GPUTexture): GPUTextureView {
  return cached(views, texture, () => texture.createView());
}

/** A picture to draw into, which is made again only when its size changes. */
export class Target {
  private texture: GPUTexture | undefined;
  /** The one of the size before, which stays on show until the new one has been drawn. */
  private retired: GPUTexture | undefined;

  constructor(
    private readonly device: GPUDevice,
    private readonly format = PICTURE_FORMAT,
  ) {}

  sized({ width, height }: Moment): GPUTexture {
    if (this.texture?.width === width && this.texture.height === height) return this.texture;
    this.retired?.destroy();
    this.retired = this.texture;
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    this.texture = this.device.createTexture({
      size: [width, height],
      format: this.format,
      usage: RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC | COPY_DST,
    });
    return this.texture;
  }

  destroy(): void {
    this.texture?.destroy();
    this.retired?.destroy();
  }
}
