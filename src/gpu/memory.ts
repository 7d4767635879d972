/** What a shader can write to. A storage texture has one mip level. */
export type Memory = GPUBuffer | GPUTexture;

export function isTexture(memory: Memory): memory is GPUTexture {
  return "format" in memory;
}

export function sameSize(a: Memory, b: Memory): boolean {
  return sizeOf(a).join() === sizeOf(b).join();
}

export function blankLike(device: GPUDevice, memory: Memory): Memory {
  const { label, usage } = memory;
  if (!isTexture(memory)) return device.createBuffer({ label, usage, size: memory.size });
  const { format, dimension } = memory;
  return device.createTexture({ label, usage, format, dimension, size: sizeOf(memory) });
}

export function copyMemory(encoder: GPUCommandEncoder, from: Memory, to: Memory): void {
  if (isTexture(from) && isTexture(to))
    encoder.copyTextureToTexture({ texture: from }, { texture: to }, sizeOf(from));
  else if (!isTexture(from) && !isTexture(to))
    encoder.copyBufferToBuffer(from, 0, to, 0, from.size);
}

/** The same buffer if it is large enough, and otherwise a new one in its place. */
export function atLeast(
  device: GPUDevice,
  known: GPUBuffer | undefined,
  size: number,
  usage: GPUBufferUsageFlags,
): GPUBuffer {
  if (known && known.size >= size) return known;
  known?.destroy();
  return device.createBuffer({ size, usage });
}

export function submit<T>(device: GPUDevice, record: (encoder: GPUCommandEncoder) => T): T {
  const encoder = device.createCommandEncoder();
  const result = record(encoder);
  device.queue.submit([encoder.finish()]);
  return result;
}

function sizeOf(memory: Memory): number[] {
  return isTexture(memory)
    ? [memory.width, memory.height, memory.depthOrArrayLayers]
    : [memory.size];
}
