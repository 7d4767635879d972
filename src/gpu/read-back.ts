import { texelFormat } from "../assets/texel-formats";
import { roundUp } from "../language/layout";
import type { Pixel, Rectangle } from "../scene/scene";
import { checked } from "./checked";
import { atLeast, submit } from "./memory";

/** Copies are made with the commands before them, so later draws cannot change what is read. */
export function readBuffer(
  device: GPUDevice,
  buffer: GPUBuffer,
  size: number,
  offset = 0,
): Promise<ArrayBuffer> {
  return readThrough(device, size, (encoder, staging) => {
    encoder.copyBufferToBuffer(buffer, offset, staging, 0, size);
  });
}

/** A buffer to read through that is kept from run to run. One read must end before the next begins. */
export class Staging {
  private buffer: GPUBuffer | undefined;

  constructor(private readonly device: GPUDevice) {}

  /**
   * Gives the function that reads the copy, to be called once the commands have been submitted.
   * The bytes that `take` is given are good only until it returns.
   */
  copy<T>(
    encoder: GPUCommandEncoder,
    from: GPUBuffer,
    [offset, size]: readonly [offset: number, size: number],
    take: (bytes: ArrayBuffer) => T,
  ): () => Promise<T> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = (this.buffer = atLeast(this.device, this.buffer, size, usage));
    encoder.copyBufferToBuffer(from, offset, buffer, 0, size);
    return async () => {
      await buffer.mapAsync(GPUMapMode.READ, 0, size);
      try {
        return take(buffer.getMappedRange(0, size));
      } finally {
        buffer.unmap();
      }
    };
  }

  destroy(): void {
    this.buffer?.destroy();
  }
}

/** A texture's bytes, row by row with no padding. */
export async function readTexture(
  device: GPUDevice,
  texture: GPUTexture,
  bytesPerPixel: number,
  region: Rectangle = { x: 0, y: 0, width: texture.width, height: texture.height },
): Promise<ArrayBuffer> {
  const { x, y, width, height } = region;
  const rowBytes = width * bytesPerPixel;
  const bytesPerRow = roundUp(rowBytes, 256);
  const padded = await readThrough(device, bytesPerRow * height, (encoder, buffer) => {
    encoder.copyTextureToBuffer({ texture, origin: [x, y] }, { buffer, bytesPerRow }, [
      width,
      height,
    ]);
  });
  const bytes = new Uint8Array(rowBytes * height);
  for (let row = 0; row < height; row++)
    bytes.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
  return bytes.buffer;
}

/** Four channels from the first layer, exact even if they are integers. */
export async function readTexel(
  device: GPUDevice,
  texture: GPUTexture,
  pixel: Pixel,
): Promise<number[]> {
  const format = texelFormat(texture.format);
  const bytes = await checked(device, () =>
    readThrough(device, roundUp(format.bytes, 4), (encoder, buffer) => {
      encoder.copyTextureToBuffer({ texture, origin: [...pixel] }, { buffer }, [1, 1]);
    }),
  );
  return format.read(new DataView(bytes), 0);
}

async function readThrough(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const staging = device.createBuffer({
    size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  try {
    submit(device, (encoder) => {
      copy(encoder, staging);
    });
    await staging.mapAsync(GPUMapMode.READ);
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
}
