import { describe, expect, test } from "vitest";
import { STAND_INS } from "../../src/dialects/bevy/stand-ins";
import type { Surroundings } from "../../src/dialects/reader";
import { colorOf, prepareAmong, problemsOf, showing } from "../support/project";

const lock = (name: string, version: string, source = "registry+index") =>
  `[[package]]\r\nname = "${name}"\r\nversion = "${version}"\r\nsource = "${source}"\r\n`;
const maths = (pi: number) => `#define_import_path bevy_render::maths\nconst PI = ${pi};`;
const REGISTRY = "/home/cargo/registry/src/index-1";
const FETCHED = {
  "/game/Cargo.lock": lock("bevy_math", "0.1.0") + lock("bevy_render", "0.17.2"),
  [`${REGISTRY}/bevy_render-0.16.0/src/maths.wgsl`]: maths(16),
  [`${REGISTRY}/bevy_render-0.17.2/src/maths.wgsl`]: maths(17),
  [`${REGISTRY}/bevy_render-0.18.0/src/maths.wgsl`]: maths(18),
};
const HOME: Surroundings = { cargoHome: "/home/cargo", workspace: ["/game"] };
const USES_PI = `#import bevy_render::maths::PI\n${showing("PI")}`;

describe("Bevy's modules are found", () => {
  test.each<[string, Record<string, string>, Surroundings, number]>([
    ["in the registry, at the locked version", {}, {}, 17],
    ["in the workspace first", { "/game/crates/bevy_render/src/a/b.wgsl": maths(1) }, {}, 1],
    [
      "in a configured folder",
      { "/bevy/crates/bevy_render/src/maths.wgsl": maths(2) },
      { libraries: ["/bevy"] },
      2,
    ],
    [
      "in a checkout from git",
      {
        "/game/Cargo.lock": lock("bevy_render", "0.20.0-dev", "git+bevy?branch=main#abcdef0123"),
        "/home/cargo/git/checkouts/bevy-1/abcdef0/crates/bevy_render/src/maths.wesl":
          "const PI = 4;",
      },
      {},
      4,
    ],
    ["as loose copies", { "/game/vendor/maths.wgsl": maths(5) }, { cargoHome: undefined }, 5],
  ])("%s", (_, files, more, expected) => {
    const surroundings = { ...HOME, ...more };
    const prepared = prepareAmong(USES_PI, { ...FETCHED, ...files }, { surroundings });
    expect(colorOf(prepared)[0]).toBe(expected);
    expect(prepared.source.link?.notes).toEqual([]);
  });

  test("in the crate that they moved to, and so are another crate's", () => {
    const files = {
      "/game/Cargo.lock": lock("bevy_sprite_render", "0.17.2") + lock("noisy-lib", "1.0.0"),
      [`${REGISTRY}/bevy_sprite_render-0.17.2/src/a.wgsl`]:
        "#define_import_path bevy_sprite::a\nconst A = 1;",
      [`${REGISTRY}/noisy-lib-1.0.0/src/n.wgsl`]: "#define_import_path noisy_lib\nconst B = 2;",
    };
    const text = showing("bevy_sprite::a::A + noisy_lib::B");
    expect(colorOf(prepareAmong(text, files, { surroundings: HOME }))[0]).toBe(3);
  });

  test("but the registry is not touched from an untrusted workspace", () => {
    const prepared = prepareAmong(USES_PI, FETCHED, {
      surroundings: { ...HOME, isConfined: true },
    });
    expect(colorOf(prepared)[0]).toBe(Math.fround(Math.PI));
    expect(JSON.stringify(prepared.request.disk)).not.toContain("/home/cargo");
  });
});

describe("stand-ins", () => {
  test("say that they are, and never fill a gap in the real source", () => {
    expect(prepareAmong(USES_PI).source.link?.notes).toEqual([
      expect.stringContaining("stand-ins"),
    ]);
    const text = `#import bevy_render::globals::Globals\nvar<private> g: Globals;`;
    expect(problemsOf(prepareAmong(text, FETCHED, { surroundings: HOME }))).toEqual([
      expect.stringMatching(/^main.wgsl:1:9 .*bevy_render-0.17.2 has none/),
    ]);
  });

  test.each([
    ["bevy_pbr::pbr_functions::apply_pbr_lighting", /No stand-in covers it.*Cargo.lock/],
    ["bevy_pbr::utils::rand_f", /does not declare `rand_f`.*only a stand-in/],
    ["bevy_render::globals", /names one of its modules/],
  ])("invent no %s", (path, expected) => {
    const prepared = prepareAmong(`#import ${path} as wanted\n${showing("wanted()")}`);
    expect(problemsOf(prepared)).toEqual([expect.stringMatching(expected)]);
  });

  test.each(STAND_INS.map(([text, ...modules]) => [modules[0], text]))("%s is sound", (_, text) => {
    const defines = { VERTEX_UVS_B: "true", VERTEX_TANGENTS: "true", VERTEX_COLORS: "true" };
    expect(problemsOf(prepareAmong(text, {}, { defines }))).toEqual([]);
  });
});

describe.each([
  ["naga_oil", "#import bevy_pbr::", "#{MATERIAL_BIND_GROUP}"],
  ["WESL", "import bevy_pbr::render::", "constants::MATERIAL_BIND_GROUP"],
])("a material in %s", (_, importing, group) => {
  const header = `${importing}{
    forward_io::{Vertex, VertexOutput}, mesh_view_bindings::{globals, view},
    mesh_functions, view_transformations as spaces,
  };`;
  const material = (color: string, before = "") => `${header}\n${before}
    @fragment fn fragment(in: VertexOutput) -> @location(0) vec4f { return ${color}; }`;
  const VERTEX = `@vertex fn vertex(own: Vertex) -> VertexOutput {
    var out: VertexOutput;
    let placing = mesh_functions::get_world_from_local(own.instance_index);
    out.world_position = mesh_functions::mesh_position_local_to_world(placing, vec4(own.position, 1));
    out.position = spaces::position_world_to_clip(out.world_position.xyz);
    out.world_normal = mesh_functions::mesh_normal_local_to_world(own.normal, own.instance_index);
    return out;
  }`;
  const MIDDLE = [{ width: 9, height: 9, time: 0 }, [4, 4]] as const;
  const facing = { settings: ["scene:mesh=cube", "scene:camera=0, 0, 5"] };

  test("follows the time and the size, and gets its group's number", () => {
    const text = material(`vec4(globals.time, view.viewport.zw, ${group})`);
    expect(colorOf(prepareAmong(text), { width: 16, height: 8, time: 2.5 })).toEqual([
      2.5, 16, 8, 3,
    ]);
  });

  test("shows what it assumed of the host as guesses, which can be changed", () => {
    const text = material(`vec4f(${group})`);
    expect(prepareAmong(text).shader!.scene.options).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          name: "define:MATERIAL_BIND_GROUP",
          value: "3",
          origin: "guess",
        }),
        expect.objectContaining({ name: "define:VERTEX_UVS_A", value: "true", origin: "guess" }),
      ]),
    );
    const options = { "define:MATERIAL_BIND_GROUP": "1" };
    expect(colorOf(prepareAmong(text, {}, { options }))[0]).toBe(1);
  });

  test("gets the vertex attributes that it uses", () => {
    expect(colorOf(prepareAmong(material("vec4(in.uv, in.color.zw)")))).toEqual([
      4.5 / 16,
      6.5 / 8,
      0.5,
      1,
    ]);
  });

  test("shows the near side of a mesh, at Bevy's reversed depth", () => {
    const text = material("vec4(in.world_normal, in.position.z)", VERTEX);
    // The near plane is at 0.1, and the face is 4 away.
    expect(colorOf(prepareAmong(text, {}, facing), ...MIDDLE)).toEqual(
      [0, 0, 1, 0.1 / 4].map((value) => expect.closeTo(value, 5)),
    );
  });

  test("shows the same side of a mesh that it has no vertex stage for, once", () => {
    const prepared = prepareAmong(
      material("vec4(in.world_normal, in.position.z + view.mip_bias)"),
      {},
      facing,
    );
    expect(prepared.shader!.scene).toMatchObject({ geometry: { instances: 1 } });
    expect(colorOf(prepared, ...MIDDLE)).toEqual(
      [0, 0, 1, 0.1 / 4].map((value) => expect.closeTo(value, 5)),
    );
  });

  test("can find a fragment's place in the world again", () => {
    const color = `vec4(spaces::position_ndc_to_world(spaces::frag_coord_to_ndc(in.position))
      - in.world_position.xyz, view.world_position.z + spaces::depth_ndc_to_view_z(in.position.z))`;
    expect(colorOf(prepareAmong(material(color, VERTEX), {}, facing), MIDDLE[0], [3, 5])).toEqual(
      [0, 0, 0, 1].map((value) => expect.closeTo(value, 2)),
    );
  });
});
