/** Valid shaders that between them have every kind of statement, in tidy and untidy layouts. */
export const VARIED_SHADERS: Record<string, string> = {
  arithmetic: `const SCALE = 2.0 * 1.5;
override gain: f32 = 0.5;
struct Params { tint: vec3f, steps: u32 }
@group(0) @binding(0) var<uniform> u: Params;

fn mixed(a: u32, b: f32) -> f32 { return f32(a) + b; }

@fragment
fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    var x = pos.x * SCALE; // in pixels
    x = x * 2.0 + x;
    x *= (x - 1.0) * (gain + x);  
    let größe = -x / /* half */ 2.0;
    let parts = modf(größe + 0.25);
    var v = vec3f(x, größe, parts.fract);
    v.x = v.y + v.x;
    v = v.zyx * u.tint + mixed(16777217, 16777217);
    let m = mat2x2(v.xy,
                   v.yz) * vec2(1, // across
                                2);
    { let x = x + 1.0; v.z = x; }
    return vec4f(v, m[0]);
}
`,
  control: `@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
\tconst N = 3;
\tvar sum = 0; var last = 1;
\tfor (var i = 0; i < N && sum < 99; i += last) {
\t\tif i == 1 { continue; } else if i > sum || sum > i { sum += i; } else { sum = sum - 1; }
\t}
\twhile sum < 4 && sum != 9 { sum = sum + sum + 1; }
\tloop {
\t\tlast++;
\t\tcontinuing { break if last > N; }
\t}
\tswitch sum % 2 {
\t\tcase 0, 2: { last = last * 2; }
\t\tdefault: { last = -last; }
\t}
\tif select(0, 1, sum < last) > 0 && pos.x < 0.0 { discard; }
\treturn vec4f(f32(sum), f32(last), 0, 1);
}`.replaceAll("\n", "\r\n"),
  effects: `var<private> seed: u32 = 1u;
fn next() -> u32 { seed = seed * 3u + 1u; return seed; }
fn bump(p: ptr<function, u32>) -> u32 {
    *p = *p + 1u;
    return *p;
}
struct Ray { at: vec2u, hops: array<u32, 3> }
@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {
    var n = u32(pos.y);
    let a = next() + seed + next() + seed; // 🎲
    let b = n + bump(&n) + n;
    var ray = Ray(vec2(a, b), array(1, 2, 3));
    for (var i = 0u; i < 3u; i++) {
        ray.hops[i] += ray.hops[(i + 1u) % 3u] + next();
    }
    let p = &ray.at;
    p.x = (*p).y + p.x;
    _ = next();
    bump(&n);
    return vec4f(vec2f(ray.at), f32(n), f32(ray.hops[2]));
}
`,
};
