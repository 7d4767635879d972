import { Bindings } from "../../src/gpu/bindings";
import { compileStages } from "../../src/gpu/compile";
import { submit } from "../../src/gpu/memory";
import { Resources } from "../../src/gpu/resources";
import { Target } from "../../src/gpu/target";
import { clearedDepth } from "../../src/gpu/texel-copy";
import type { Instrumented } from "../../src/instrument/instrumented";
import { scalarCount } from "../../src/ops/types";
import type { DrawScene, Moment, Pixel } from "../../src/scene/scene";
import { vertexData } from "../../src/scene/vertex-data";
import { uninstrumented } from "../support/uninstrumented";

/**
 * A draw scene as a host program would run it: the user's own text, vertex and index buffers, and
 * everything made beforehand. None of the engine's work for a frame is in it. Attributes must be f32.
 */
export async function bareDraws(device: GPUDevice, instrumented: Instrumented, moment: Moment) {
  const own = uninstrumented(instrumented, moment);
  const { geometry } = own.scene as DrawScene;
  const { stages } = await compileStages(device, own, [own.main, own.vertex]);
  const { FRAGMENT, VERTEX } = GPUShaderStage;
  const bindings = new Bindings(
    device,
    own.scene,
    [
      [FRAGMENT, own.main],
      [VERTEX, own.vertex],
    ],
    [],
  );
  const resources = new Resources(device, own.scene);
  submit(device, (encoder) => resources.reset(encoder, moment, true));
  const group = bindings.group(resources, []);

  const { indices, attributes = [] } = geometry ? vertexData(geometry) : {};
  const upload = (data: Float32Array | Uint32Array, usage: number): GPUBuffer => {
    const buffer = device.createBuffer({
      size: data.byteLength,
      usage: usage | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const indexBuffer = indices && upload(Uint32Array.from(indices), GPUBufferUsage.INDEX);
  const vertexBuffers = attributes.map(({ values }) =>
    upload(Float32Array.from(values), GPUBufferUsage.VERTEX),
  );
  const buffers = attributes.map(({ field: { type, io }, isOfInstance }) => ({
    arrayStride: 4 * scalarCount(type),
    stepMode: isOfInstance ? "instance" : "vertex",
    attributes: [
      {
        shaderLocation: io.location,
        offset: 0,
        format: `float32x${scalarCount(type)}`.replace("x1", ""),
      },
    ],
  }));
  const texture = new Target(device).sized(moment);
  const [view, depths] = [texture, new Target(device, "depth32float").sized(moment)].map((own) =>
    own.createView(),
  );
  const pipeline = await device.createRenderPipelineAsync({
    layout: bindings.layout,
    fragment: { ...stages[0], targets: [{ format: texture.format }] },
    vertex: { ...stages[1], buffers },
    primitive: { cullMode: geometry?.cull ?? "none" },
    depthStencil: geometry && {
      format: "depth32float",
      depthWriteEnabled: true,
      depthCompare: geometry.depth,
    },
  });
  const staging = device.createBuffer({
    size: 16,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });

  const draw = (encoder: GPUCommandEncoder, pixel?: Pixel): void => {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: pixel ? "load" : "clear", storeOp: "store" }],
      depthStencilAttachment:
        geometry && clearedDepth(depths, Number(geometry.depth !== "greater-equal")),
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    if (pixel) pass.setScissorRect(...pixel, 1, 1);
    for (const [slot, buffer] of vertexBuffers.entries()) pass.setVertexBuffer(slot, buffer);
    if (indexBuffer) {
      pass.setIndexBuffer(indexBuffer, "uint32");
      pass.drawIndexed(indices.length, geometry.instances);
    } else pass.draw(3);
    pass.end();
  };
  return {
    frame(): Promise<unknown> {
      submit(device, draw);
      return device.queue.onSubmittedWorkDone();
    },
    async pixel(pixel: Pixel): Promise<number[]> {
      submit(device, (encoder) => {
        draw(encoder, pixel);
        encoder.copyTextureToBuffer({ texture, origin: [...pixel] }, { buffer: staging }, [1, 1]);
      });
      await staging.mapAsync(GPUMapMode.READ);
      const color = [...new Float32Array(staging.getMappedRange())];
      staging.unmap();
      return color;
    },
  };
}
