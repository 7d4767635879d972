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

export function submit(device: GPUDevice, record: (encoder: GPUCommandEncoder) => void): void {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

function sizeOf(memory: Memory): number[] {
  return isTexture(memory)
    ? [memory.width, memory.height, memory.depthOrArrayLayers]
    : [memory.size];
}
