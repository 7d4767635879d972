import { expect, test } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import { MOMENT, compareEngines } from "../support/compare-engines";

const { using, expectSameBuffers } = compareEngines();

test("a scan meets at barriers, in loops and calls", () =>
  expectSameBuffers(`
    // @set data = random(3)
    // @set data.length = 90
    override SIZE = 30u;
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    var<workgroup> tile: array<u32, SIZE * 2>;
    var<workgroup> total: u32;
    fn gather(i: u32, step: u32) {
      let other = select(0u, tile[i - step], i >= step);
      workgroupBarrier();
      tile[i] += other;
      workgroupBarrier();
    }
    @compute @workgroup_size(SIZE) fn main(
      @builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32,
    ) {
      tile[i] += data[id.x];
      workgroupBarrier();
      for (var step = 1u; step < SIZE; step *= 2) { gather(i, step); }
      if i == SIZE - 1 { total = tile[i]; }
      data[id.x] = workgroupUniformLoad(&total) - tile[i];
    }`));

test("every atomic, signed and not", () =>
  expectSameBuffers(`
    // @set scene:dispatch = 3, 2, 2
    struct Out { u: array<atomic<u32>, 9>, i: array<atomic<i32>, 4> }
    @group(0) @binding(0) var<storage, read_write> out: Out;
    var<workgroup> seen: atomic<i32>;
    @compute @workgroup_size(3, 1, 2) fn main(
      @builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u,
      @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u,
    ) {
      let v = dot(id, vec3(0x9e3779b9u, 0x85ebca6bu, 77u)) + dot(group * local, groups);
      atomicAdd(&out.u[0], v);
      atomicSub(&out.u[1], v);
      atomicMax(&out.u[2], v);
      atomicOr(&out.u[3], 1u << (v % 32));
      atomicXor(&out.u[4], v);
      if all(id == vec3(4, 1, 3)) {
        atomicStore(&out.u[5], 0xff0u);
        let old = atomicAnd(&out.u[5], v);
        atomicStore(&out.u[6], atomicExchange(&out.u[7], old) + atomicLoad(&out.u[5]));
      }
      let swap = atomicCompareExchangeWeak(&out.u[8], 0, 9);
      atomicAdd(&out.i[0], i32(swap.exchanged) + i32(swap.old_value));
      atomicMin(&out.i[1], i32(v));
      atomicMax(&out.i[2], i32(v));
      atomicSub(&seen, 1);
      workgroupBarrier();
      atomicAdd(&out.i[3], atomicLoad(&seen));
    }`));

test("structs, matrices and swizzles keep their layout through pointers", () =>
  expectSameBuffers(`
    // @set world.items.length = 5
    struct Item { a: vec3f, b: u32, m: mat2x3f, @align(32) c: array<vec2i, 3> }
    struct World { count: u32, items: array<Item> }
    @group(0) @binding(0) var<storage, read_write> world: World;
    @group(0) @binding(1) var<storage, read_write> spare: array<Item, 5>;
    fn change(item: ptr<storage, Item, read_write>, i: u32) {
      item.a.z = f32(i);
      (*item).m[i % 2][i % 3] = 0.25;
      item.c[i % 3].y -= 7;
    }
    fn last(items: ptr<storage, array<Item>, read_write>) -> u32 { return arrayLength(items) - 1; }
    @compute @workgroup_size(5) fn main(@builtin(local_invocation_index) i: u32) {
      let own = &world.items[i];
      change(own, i);
      spare[last(&world.items) - i] = *own;
      change(&spare[4 - i], i + 1);
    }`));

test("an index out of bounds reads and writes as in Dawn", () =>
  expectSameBuffers(`
    // @set source = ramp
    // @set source.length = 6
    // @set out.length = 8
    @group(0) @binding(0) var<storage> source: array<u32>;
    @group(0) @binding(1) var<storage, read_write> out: array<u32>;
    var<workgroup> tile: array<u32, 3>;
    @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) zero: u32) {
      out[0] = source[9 + zero];
      out[1] = source[i32(zero) - 1];
      out[2] = source[100];
      tile[5 + zero] = 4;
      out[3] = tile[2];
      out[20 + zero] = 7;
    }`));

const PAINTER = `
  // @set scene:keep = true
  @group(0) @binding(0) var picture: texture_storage_2d<r32uint, read_write>;
  @compute @workgroup_size(4, 3) fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(picture)) { return; }
    let sum = textureLoad(picture, id.xy).r + id.x * id.y; // @print
    textureStore(picture, id.xy, vec4(sum));
  }`;

test("frames keep, repeat and restart as on the GPU, and a probe finds the writer", () =>
  using(PAINTER, async ({ gpu, shader }) => {
    for (const step of [0, 1, 1, 5, 2, 3]) {
      const moment = { ...MOMENT, step };
      const cpu = new CpuRenderer(shader.program, shader.scene, moment, shader);
      expect(cpu.render().pixels).toEqual((await gpu.render(moment)).pixels);
      expect({ ...cpu.probe([9, 7]), hazards: undefined }).toEqual(await gpu.probe(moment, [9, 7]));
    }
  }));

test("an indexed swizzle is assigned, in a variable and in memory", () =>
  expectSameBuffers(`
    // @set scene:dispatch = 1
    @group(0) @binding(0) var<storage, read_write> rows: array<vec4u, 4>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
      var own = array(vec3u(1, 2, 3), vec3u(4, 5, 6));
      own[i / 2].zy[i % 2] += 10;
      own[0].zyx.zx[1] *= 2;
      rows[i] = vec4u(own[0] + own[1] * 100, 0);
      rows[i].wxz[i % 3] = i + 77;
    }`));
