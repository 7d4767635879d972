import { texelFormat } from "../assets/texel-formats";
import { cached } from "../text/cached";
import TEXEL_COPY_WGSL from "./texel-copy.wgsl";

const LOADS: Record<GPUTextureDimension, string> = {
  "1d": "at.x",
  "2d": "at",
  "3d": "vec3u(at, 0)",
};

/** Copies where WebGPU's own commands cannot: to another format, or to every sample. */
export class TexelCopy {
  private readonly pipelines = new Map<string, GPURenderPipeline>();

  constructor(private readonly device: GPUDevice) {}

  /** The target has zeros wherever the source's first layer does not reach. */
  copy(encoder: GPUCommandEncoder, source: GPUTexture, target: GPUTexture): void {
    const key = [source.format, source.dimension, target.format, target.sampleCount].join();
    const pipeline = cached(this.pipelines, key, () => this.pipelineFor(source, target));

    const view = target.createView();
    const pass = encoder.beginRenderPass(
      isDepth(target)
        ? { colorAttachments: [], depthStencilAttachment: clearedDepth(view, 0) }
        : { colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] },
    );
    const resource = source.createView({ dimension: source.dimension, arrayLayerCount: 1 });
    const layout = pipeline.getBindGroupLayout(0);
    const [width, height] = [
      Math.min(source.width, target.width),
      Math.min(source.height, target.height),
    ];
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      this.device.createBindGroup({ layout, entries: [{ binding: 0, resource }] }),
    );
    pass.setScissorRect(0, 0, width, height);
    pass.draw(3);
    pass.end();
  }

  private pipelineFor(
    { format: given, dimension }: GPUTexture,
    target: GPUTexture,
  ): GPURenderPipeline {
    const { format, sampleCount: count } = target;
    const { scalar } = texelFormat(given);
    const code = [
      TEXEL_COPY_WGSL,
      `alias Source = texture_${dimension}<${scalar}>;`,
      `alias Texel = vec4<${texelFormat(format).scalar}>;`,
      `fn load(at: vec2u) -> vec4<${scalar}> { return textureLoad(source, ${LOADS[dimension]}, 0); }`,
    ].join("\n");
    const module = this.device.createShaderModule({ code });
    const shared = { layout: "auto", vertex: { module }, multisample: { count } } as const;
    return this.device.createRenderPipeline(
      isDepth(target)
        ? {
            ...shared,
            fragment: { module, entryPoint: "depth", targets: [] },
            depthStencil: { format, depthWriteEnabled: true, depthCompare: "always" },
          }
        : { ...shared, fragment: { module, entryPoint: "color", targets: [{ format }] } },
    );
  }
}

export function clearedDepth(
  view: GPUTextureView,
  depthClearValue: number,
): GPURenderPassDepthStencilAttachment {
  return { view, depthClearValue, depthLoadOp: "clear", depthStoreOp: "store" };
}

function isDepth({ format }: GPUTexture): boolean {
  return format.startsWith("depth");
}
