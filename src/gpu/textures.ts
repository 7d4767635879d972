import { texelFormat } from "../assets/texel-formats";
import type { Sampler, Texture } from "../scene/resources";
import type { Moment } from "../scene/scene";
import { textureLevels, textureSize } from "../scene/texels";
import { submit } from "./memory";
import type { TexelCopy } from "./texel-copy";

/** The texture as it is when a frame starts afresh. */
export function createTexture(
  device: GPUDevice,
  texture: Texture,
  moment: Moment,
  copier: TexelCopy,
): GPUTexture {
  const uploaded = upload(device, texture, moment);
  // Samples can only be drawn to, and what stands for a video cannot be in an sRGB format.
  const isDecoded = texture.type.name === "texture_external" && texture.format.endsWith("srgb");
  if (texture.samples === 1 && !isDecoded) return uploaded;
  const drawn = device.createTexture({
    label: texture.name,
    size: [uploaded.width, uploaded.height],
    format: isDecoded ? "rgba16float" : texture.format,
    sampleCount: texture.samples,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
  });
  submit(device, (encoder) => {
    copier.copy(encoder, uploaded, drawn);
  });
  uploaded.destroy();
  return drawn;
}

export function createSampler(device: GPUDevice, sampler: Sampler): GPUSampler {
  const { name, filter, mipFilter = filter, wrap, compare } = sampler;
  return device.createSampler({
    label: name,
    magFilter: filter,
    minFilter: filter,
    mipmapFilter: mipFilter,
    addressModeU: wrap,
    addressModeV: wrap,
    addressModeW: wrap,
    compare,
  });
}

function upload(device: GPUDevice, texture: Texture, moment: Moment): GPUTexture {
  const { name, format, dimension, access, content, hasMips } = texture;
  const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
  const levels = content === "zeros" && !hasMips ? [] : textureLevels(texture, moment);
  const size = textureSize(texture, moment);
  const created = device.createTexture({
    label: name,
    size: [size.width, size.height, size.depth],
    dimension: dimension === "1d" || dimension === "3d" ? dimension : "2d",
    format,
    mipLevelCount: Math.max(1, levels.length),
    usage: TEXTURE_BINDING | COPY_SRC | COPY_DST | (access ? STORAGE_BINDING : 0),
  });
  for (const [mipLevel, { bytes, width, height, depth }] of levels.entries()) {
    const layout = { bytesPerRow: width * texelFormat(format).bytes, rowsPerImage: height };
    device.queue.writeTexture({ texture: created, mipLevel }, bytes, layout, [
      width,
      height,
      depth,
    ]);
  }
  return created;
}
