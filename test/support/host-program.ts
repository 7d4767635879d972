import { COLOURS } from "../../src/digits/plate";
import { readLabel } from "./read-label";

export const [WIDTH, HEIGHT] = [800, 600];

export interface Host {
  /** The resources of group 0, which get an explicit layout. */
  readonly buffers?: readonly { type: GPUBufferBindingType; words: Float32Array | Uint32Array }[];
  readonly vertices?: number;
  readonly targets?: number;
  readonly depth?: boolean;
  readonly constants?: Record<string, number>;
}

export interface Drawn {
  readonly targets: Float32Array[];
  readonly buffers: Uint32Array[];
}

/** Draws `vs` and `fs` as a user's own program would, knowing nothing of WGSL Lens. */
export async function drawAsHost(device: GPUDevice, code: string, host: Host = {}): Promise<Drawn> {
  const { buffers = [], vertices = 3, targets = 1, depth, constants } = host;
  device.pushErrorScope("validation");
  const { UNIFORM, STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const layout = device.createBindGroupLayout({
    entries: buffers.map(({ type }, binding) => ({
      binding,
      visibility: GPUShaderStage.FRAGMENT,
      buffer: { type },
    })),
  });
  const bound = buffers.map(({ words }) => {
    const buffer = device.createBuffer({
      size: words.byteLength,
      usage: UNIFORM | STORAGE | COPY_SRC | COPY_DST,
    });
    device.queue.writeBuffer(buffer, 0, words);
    return buffer;
  });
  const texture = (format: GPUTextureFormat): GPUTexture =>
    device.createTexture({
      format,
      size: [WIDTH, HEIGHT],
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
    });
  const pictures = Array.from({ length: targets }, () => texture("rgba32float"));
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    vertex: { module, entryPoint: "vs" },
    fragment: {
      module,
      entryPoint: "fs",
      constants,
      targets: pictures.map(({ format }) => ({ format })),
    },
    depthStencil: depth
      ? { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" }
      : undefined,
  });

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: pictures.map((own) => ({
      view: own.createView(),
      loadOp: "clear",
      storeOp: "store",
    })),
    depthStencilAttachment: depth
      ? {
          view: texture("depth32float").createView(),
          depthClearValue: 1,
          depthLoadOp: "clear",
          depthStoreOp: "store",
        }
      : undefined,
  });
  pass.setPipeline(pipeline);
  const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.draw(vertices);
  pass.end();
  const copies = [...pictures, ...bound].map((from) => {
    const size = "format" in from ? WIDTH * HEIGHT * 16 : from.size;
    const buffer = device.createBuffer({ size, usage: COPY_DST | MAP_READ });
    if ("format" in from)
      encoder.copyTextureToBuffer({ texture: from }, { buffer, bytesPerRow: WIDTH * 16 }, [
        WIDTH,
        HEIGHT,
      ]);
    else encoder.copyBufferToBuffer(from, 0, buffer, 0, size);
    return buffer;
  });
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);

  await Promise.all(copies.map((buffer) => buffer.mapAsync(GPUMapMode.READ)));
  const bytes = copies.map((buffer) => buffer.getMappedRange().slice(0));
  for (const owned of [...copies, ...pictures, ...bound]) owned.destroy();
  return {
    targets: bytes.slice(0, targets).map((own) => new Float32Array(own)),
    buffers: bytes.slice(targets).map((own) => new Uint32Array(own)),
  };
}

/** How many pixels differ in any bit, outside a rectangle. */
export function changedOutside(a: Float32Array, b: Float32Array, box, width = WIDTH): number {
  const [first, second] = [a, b].map(({ buffer }) => new Uint32Array(buffer));
  let count = 0;
  for (let index = 0; index < first.length; index++) {
    if (first[index] === second[index]) continue;
    const [x, y] = [(index >> 2) % width, Math.floor(index / 4 / width)];
    if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height) count++;
    index |= 3;
  }
  return count;
}

/** An exported label's rows. A character that any pixel doubts reads as `_`, unless it is `?`. */
export function readExportedLabel(pixels: Float32Array, box, width = WIDTH): string[] {
  const bytes = new Uint8ClampedArray(box.width * box.height * 4);
  const doubted = new Set<string>();
  const isPlate = (y: number) => Math.abs(pixels[(y * width + box.x) * 4] - COLOURS.rim[0]) < 1e-4;
  let top = box.y;
  while (top < box.y + box.height && !isPlate(top)) top++;
  for (let y = 0; y < box.height; y++) {
    for (let x = 0; x < box.width; x++) {
      const start = ((box.y + y) * width + box.x + x) * 4;
      const levels = Array.from(pixels.subarray(start, start + 4), (channel) =>
        Math.round(channel * 255),
      );
      const isDoubtful = levels.join() === "255,153,0,255";
      if (isDoubtful)
        doubted.add([Math.floor((box.y + y - top - 3) / 14), Math.floor((x - 3) / 8)].join());
      bytes.set(isDoubtful ? [255, 255, 255, 255] : levels, (y * box.width + x) * 4);
    }
  }
  return readLabel(bytes, box.width, box.height).map((text, row) =>
    text
      .replace(/./g, (own, column) =>
        own !== "?" && doubted.has([row, column].join()) ? "_" : own,
      )
      .replace(/ +/g, " "),
  );
}
