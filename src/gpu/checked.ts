const FILTERS: readonly GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

/**
 * Rejects if the device refuses anything that the work does before it first waits. WebGPU would
 * otherwise carry on in silence, and the zeros read back would pass for values.
 */
export async function checked<T>(device: GPUDevice, work: () => Promise<T>): Promise<T> {
  for (const filter of FILTERS) device.pushErrorScope(filter);
  const result = (async () => work())();
  const errors = Promise.all(FILTERS.map(() => device.popErrorScope()));
  await Promise.allSettled([result, errors]);
  const refusal = (await errors).find((error) => error !== null);
  if (refusal) throw new Error(refusal.message);
  return result;
}
