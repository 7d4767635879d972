import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { loadShader } from "../../src/api/main";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { requestDevice } from "../../src/gpu/device";
import { readBuffer } from "../../src/gpu/read-back";

let device: GPUDevice;
beforeAll(async () => {
  device = await requestDevice(await requestDawnAdapter());
});
afterAll(() => device.destroy());

const side = fc.integer({ min: 2, max: 4 });
const scalar = fc.constantFrom("f32", "i32", "u32");
const { struct: structs } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 2 },
    scalar.map((name) => ({ name, counts: [] })),
    fc.tuple(side, scalar).map(([size, of]) => ({ name: `vec${size}<${of}>`, counts: [size] })),
    fc.tuple(side, side).map((counts) => ({ name: `mat${counts.join("x")}f`, counts })),
    fc.record({ element: tie("shape"), count: fc.integer({ min: 1, max: 3 }) }),
    tie("struct"),
  ),
  struct: fc.record({
    members: fc.array(
      fc.tuple(fc.constantFrom("", "", "", "@align(32)", "@size(80)"), tie("shape")),
      { minLength: 1, maxLength: 4 },
    ),
  }),
}));

/** A type's WGSL, and a value of it whose scalars count from 1, each with its path. */
function sample(shape) {
  const [declarations, paths] = [[], []];
  const names = new Map();
  const nameOf = (own) => {
    if (own.element) return `array<${nameOf(own.element)}, ${own.count}>`;
    if (!own.members || names.has(own)) return own.name ?? names.get(own);
    names.set(own, `S${names.size}`);
    const members = own.members.map(
      // Only a small member is sure to fit the size.
      ([attribute, member], index) =>
        `${member.name || !attribute.includes("size") ? attribute : ""} m${index}: ${nameOf(member)}`,
    );
    declarations.push(`struct ${names.get(own)} { ${members.join(", ")} }`);
    return names.get(own);
  };
  const list = (count, path, item) =>
    Array.from({ length: count }, (_, index) => item(`${path}[${index}]`));
  const valueOf = (own, path) => {
    if (own.element) return list(own.count, path, (inner) => valueOf(own.element, inner));
    if (own.members) {
      return Object.fromEntries(
        own.members.map(([, member], index) => [`m${index}`, valueOf(member, `${path}.m${index}`)]),
      );
    }
    const [count, ...counts] = own.counts;
    return count ? list(count, path, (inner) => valueOf({ counts }, inner)) : paths.push(path);
  };
  return { name: nameOf(shape), declarations, paths, valueOf };
}

/** Binds the shader's buffers as a host would, and gives what one invocation leaves in `seen`. */
async function seenByDawn(code, shader): Promise<number[]> {
  const pipeline = await device.createComputePipelineAsync({
    layout: "auto",
    compute: { module: device.createShaderModule({ code }) },
  });
  const { UNIFORM, STORAGE, COPY_DST, COPY_SRC } = GPUBufferUsage;
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const [, seen] = shader.buffers().map(({ space, group, binding, bytes }) => {
    const usage = (space === "uniform" ? UNIFORM : STORAGE) | COPY_DST | COPY_SRC;
    const buffer = device.createBuffer({ size: bytes.length, usage });
    device.queue.writeBuffer(buffer, 0, bytes);
    const entries = [{ binding, resource: { buffer } }];
    const layout = pipeline.getBindGroupLayout(group);
    pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
    return buffer;
  });
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return [...new Float32Array(await readBuffer(device, seen, seen.size))];
}

test.each([
  ["uniform", "uniforms"],
  ["storage", "storage"],
])("Dawn reads what was assigned to a %s, whole or scalar by scalar", async (space, values) => {
  const property = fc.asyncProperty(structs, async (shape) => {
    const { name, declarations, paths, valueOf } = sample(shape);
    const isList = space === "storage";
    const value = valueOf(isList ? { element: shape, count: 2 } : shape, "given");
    const read = [...paths, isList ? "arrayLength(&given)" : "2"];
    const code = `${declarations.join("\n")}
      @group(1) @binding(3) var<${space}> given: ${isList ? `array<${name}>` : name};
      @group(0) @binding(5) var<storage, read_write> seen: array<f32, ${read.length}>;
      @compute @workgroup_size(1) fn main() {
        ${read.map((path, index) => `seen[${index}] = f32(${path});`).join("\n")}
      }`;
    const shader = loadShader(code);
    shader[values].given = value;
    expect(shader[values].given).toEqual(value);
    for (const path of paths.filter((_, index) => index % 3 === 0)) shader[values][path] += 1000;
    const wanted = paths.map((_, index) => index + 1 + (index % 3 === 0 ? 1000 : 0));
    expect(await seenByDawn(code, shader)).toEqual([...wanted, 2]);
  });
  await fc.assert(property, { seed: 3, numRuns: 25, endOnFailure: true });
});
