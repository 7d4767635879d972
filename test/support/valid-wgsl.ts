const BODIES = `
let a = 1; let b = 2; let c = a < b;
let a = 1; let b = 2; let c = (a < b) && (b > a);
let a = 1; let b = 2; let c = a < b && b > a;
let a = 1; let b = 2; let c = a < b || b > (a);
let a = 1; let b = 2; let c = select(0, 1, a < b) > 0;
let a = 1; let b = 2; let c = vec2((a < b), b > a);
let a = 1; let b = 2; let c = vec2(a < b, b == a);
let a = 1; let b = 2u; let c = (a << b) >> b;
let a = 1; let b = 2u; let c = a < (a >> b);
let a = 1; let b = 2u; let c = a << b > a;
let a = 1; let b = 2u; let c = a <= a >> b;
var a: array<vec2<f32>,2>= array<vec2<f32>,2>();
var a: vec2<f32>= vec2<f32>();
var a: array<f32, 1 << 2>;
var a: array<f32, (8 >> 1)>;
var a: array<f32, 2 * 2 + 1>;
var a: array<f32, 7 & 3>;
var a: array<f32, 4 | 3>;
var a: array<f32, select(1, 2, 3 > 2)>;
var a: array<f32, i32(1 < 2)>;
var a: array<f32, array(1,2)[1]>;
var a: array<f32, vec2(1,2).y>;
var a: array<f32, -(-2)>;
var a: array<f32, 4,>;
var a: vec2<f32,>;
var a = vec2<f32,>(1,2,);
var<function,> a = 1;
var<function> a = 1;
var a: array<(f32), 2>;
var a: vec2<(f32)>;
var a = max(1,2,);
var a = bitcast<u32,>(1i);
var a = bitcast<vec2<u32>>(vec2(1i));
var a = bitcast<f32>(1);
var a = bitcast<f32>(1.0);
var a = bitcast<u32>(-1);
;;; let a = 1;;
{ ; } ; {}
if true {}; 
if (true) {} else if (false) {} else {}
@diagnostic(off, derivative_uniformity) if true {}
if true @diagnostic(off, derivative_uniformity) {}
if true {} else @diagnostic(off, derivative_uniformity) {}
@diagnostic(off, derivative_uniformity) {}
@diagnostic(off, derivative_uniformity,) for (;false;) @diagnostic(off, derivative_uniformity) {}
@diagnostic(off, derivative_uniformity) while false @diagnostic(off, derivative_uniformity) {}
@diagnostic(off, derivative_uniformity) loop @diagnostic(off, derivative_uniformity) { continuing @diagnostic(off, derivative_uniformity) { break if true; } }
@diagnostic(off, derivative_uniformity) switch 1 @diagnostic(off, derivative_uniformity) { default @diagnostic(off, derivative_uniformity) {} }
switch 1 { case 1, 2, {} case 3, default,: {} }
switch 1 { case default {} }
switch 1 { default: {} case 1: {} }
switch 1u { case 1 + 1: {} default {} }
var i = 0; (i)++; (i) = 2; (i) += 1;
var i = 0; let p = &i; *p = 1; (*p)++; *p += 2; *&i = 3; *p++;
var i = 0; *&*&i = 1; *(&i) = 2;
var v = vec2(0); let p = &v; p.x = 1; p[1] = 2; (&v).x = 3; (&v)[0]++; let s = p.yx;
var v = vec2(0); v.xy = vec2(1);
var v = vec2(0); v.xy.x = 1;
var v = vec2(0); v.xy[0] = 1;
var v = vec2(0); v.xy += vec2(1);
var a = 1; a = a--1;
var a = 1; a = a - -1; a = - -a; a = -(-a); a = ~~a; let b = !!true;
var a = 1; a = a-1; a = a -1; a=-1;
var a = 1; let b = a&*&a;
var a = 1; let b = a**&a;
var a = 1; let b = a/ *&a;
for (var i = 0; i < 2; i++) { var i = 3; }
for (let i = 0; i < 0;) {}
for (const i = 0; i < 0;) {}
var i = 0; for (i = 0; i < 2; i += 1) {}
var i = 0; for (i++; i < 2; _ = i) { break; }
for (_ = 1;;) { break; }
var i = 0; for (*&i = 1; i < 2; (i)++) {}
for (;;) { break; }
loop { break; continuing {} }
loop { let a = 1; continuing { break if a == 1; } }
loop { break; continuing { loop { break; } } }
loop { break; continuing { for (;;) { if true { continue; } break; } } }
loop { break; continuing { ; break if true; } }
const_assert 1 < 2; const_assert(1 < 2); const_assert (1 < 2) && (3 > 2);
let a = 0x1p4; let b = 0x1.8p-1f; let c = 0x.8; let d = 0x1.; let e = 0X1P+2; let g = 0x1.f;
let a = 1.; let b = .5; let c = 1e3; let d = 1.e3f; let e = 1f; let g = 0f; let h = 01.5; let i = 00e1; let j = 1E+3; let k=0u; let l=0i; let m = 0XFFu;
const a = 1e40;
let a = 1e-50f;
let a = -2147483648;
let a = 4294967295u;
const a = 9223372036854775807;
const a = 2147483647i + 1i;
const a = 0u - 1u;
const a = 0xffffffffu * 0xffffffffu;
const a = -(-2147483647i - 1i);
const a = abs(-2147483647i - 1i);
const a = -(-9223372036854775807 - 1);
const a = abs(-9223372036854775807 - 1);
const a = 1 << 31u;
const a = 0 << 100;
const a = 1 >> 100;
var x = 1u; let a = 1 << x;
var x = 1u; let a = 0x80000000 & x;
var x = vec2(1u); let a = vec2(1) << x; let b = x >> vec2(1);
const a = u32(-1i);
const a = u32(-1.0);
const a = i32(3e10);
const a = u32(4294967295);
const a = f32(9223372036854775807);
const a: f32 = 3.402823466e+38;
var x = 1.0; let a = x / 0.0;
const a = pow(0.0, 2.0);
const a = atan2(0.0, 0.0);
const a = smoothstep(1.0, 0.0, 0.5);
const a = exp(100.0); const b = exp(700.0) / exp(699.0);
const a = sin(1e30); const b = cos(1e300); const c = tanh(1000.0);
const a = false && (1 / 0 == 1);
const a = true || (sqrt(-1.0) > 0);
const a = false && array(1,2)[3] == 1;
const n = 0; let a = n != 0 && 4 / n > 1;
var x = true; const a = false && x;
const a = ldexp(1.0, 200); const b = ldexp(1, 2); let c = ldexp(1.0f, 3); var i = 1; let d = ldexp(1.0, i);
const a = frexp(1.5); const b = a.exp; const c: u32 = a.exp; let d = modf(1.5).whole; let e = frexp(vec2(1.0)); var g = modf(1.5); g = modf(2.5);
const a = floor(1); const b = sqrt(4); const c = abs(-1); const d = sign(-1); const e = dot(vec2(1), vec2(2)); const g = mix(1, 2, 3);
const a = countOneBits(1); const b = extractBits(255, 1, 2); const c = reverseBits(1); const d = firstLeadingBit(vec2(1)); const e = insertBits(1, 2, 3, 4);
const a = quantizeToF16(1.5); const b = pack4x8unorm(vec4(1)); const c = unpack2x16float(1); const d = dot4I8Packed(1,2);
let a = select(1, 2.0, true); let b = select(vec2(1), vec2(2), vec2(true)); var c = true; let d: u32 = select(1u, 2, c); let e = select(0, 1, c);
let a = vec3(); let b: vec3f = vec3(); let c = vec4(vec2(1), 1.0, 1); let d = vec2f(vec2(true)); let e = vec2(vec2(1u)); let g = vec2<bool>(vec2(1.0));
let a = vec2u(vec2(1.0, 2.0));
let a = mat2x2(1,2,3,4); let b = mat2x2(vec2(1), vec2(2.0)); let c = mat2x2f(a); let d = mat2x2(a); let e = mat2x2f();
let a = mat2x2f() * 2; let b = 2 * a; let c = a * vec2(1); let d = vec2(1) * a; let e = a + a - a; let g = a * a;
var m = mat2x2f(); m *= m; m *= 2; var v = vec2f(); v *= m; m[0][1] = 1; m[1].x = 2; m += m;
let a = array(1, 2.0); let b = array(vec2(1), vec2(1.0)); let c = array(array(1), array(2u)); var i = 0; let d = array(1,2)[i];
let a = array<f32, 2>(); let b = array<f32,2>(1, 2);
let a = f32(); let b = bool(1); let c = i32(true); let d = f32(1u); let e = bool(0.5); let g = u32(1.5);
let a = 1 & 2 & 3; let b = 1 | 2 | 3; let c = 1 ^ 2 ^ 3;
let a = true && 1 * 2 > 3 && 1 << 2 < 3 + 4;
let a = vec2(true) & vec2(false); let b = !a; let c = a == b; let d = all(true);
let x = 1; { let x = x; { var x = x + 1; } }
let elif = 1;
let lib = 1;
let wesl = 1;
let constants = 1; let test = 1; let param = 1;
let binding_array = 1;
let private = 1; let function = 1; let storage = 1; let read = 2; let uniform = 1; let position = 1; let location = 1; let builtin = 1; let flat = 1;let bitcast = 1;
let a = vec4(1).xyzw.wzyx.rg; let b = (vec2(1))[0]; let c = vec2(1).x;
let a = vec2 <f32> (1); let b = array < f32 , 1 > (1);
let a = (1); let b = ((a)); if(a)==(b){}
var a = array(1,2); let b = a[a[0]]; let c = a[0]<a[1]; let d = a[select(0,1,b<b)]>1;
var a = 1; var b = 2; if a<b { a = 1; } if b>a { }
var a = 1; var b = 2; for (var i = 0; i<b; i++) { if i>a {} }
var a = 1; var b = 2; let c = a<b; let d = b>a;
var a = 1; var b = 2; let c = a<-b; let d = a>-b; a>>=1; a<<=1; a%=2; a&=1; a|=1; a^=1;
var a = 1; var b = 2; let c = (a<b) == (b>a); let d = a<i32(b>a);
var a = 1; var b = 2; let c = a<vec2<i32>(1).x;
var a = 1; var b = 2; let c = a<bitcast<i32>(b) && b>a;
var a = 1; var b = 2; switch a { case 1: { } default { } }
const a: f32 = 1; const b = a; var c = b;
var a = 1; a = a---1; a = (a)--a; for (; a > 0; a--) { a-- ; }
var a = 1.0; let b = step(0.5, f32(a < 2.0)) >= a; let c = array(a<a)[0] == (a>=a);
var a = 1; let b = max(i32(a<a), 1) >> 1; a = i32(a<a); a >>= 1;
var a = 1; let b = a<=a || a>=a; let c = a <a; let d = vec2(a<a, a<a);
var a = vec2(1); let b = all(a<a) || a.x>1; let c = select(a, a, a<vec2<i32>(1))>a;
let a = bitcast<u32>(vec2(1.0, 2.0));
var<function> a: array<array<vec2<f32>,2>,2>= array<array<vec2<f32>,2>,2>();
var a = 1; let p = &a; let q = &*p; var v = vec2f(); let r = &v; let s = &*r; var m = mat2x2f(); let c = &m[0];
loop { var a = 1; if a > 0 { continue; } { let b = 1; } continuing { let b = a; break if b > 0; } }
loop { for (;;) { if true { continue; } break; } let a = 1; continuing { break if a > 0; } }
loop { break; continuing { switch 1 { default { break; } } } }
loop { continuing { break if true; ; } }
loop { discard; break; }
`;

const MODULES = `
fn g() {} fn f() { for (g(); false; g()) {} }
const_assert(1) < 2;
const x = 1; fn f() { let x = x; }
fn f(x: i32) { { let x = 1; } }
fn f(f32: f32, b: f32) -> f32 { return f32; }
fn f(f: i32) { let vec3f = 1; let sin = 2; let array = 3; let ptr = array < sin; }
fn sin(x: i32) -> i32 { return x; } fn f() { let a: i32 = sin(1); }
alias f32 = i32; fn f() { let a: f32 = 1i; let b: vec2<f32> = vec2i(); let c: vec2f = vec2(1.0f); }
struct vec3f { a: i32 } fn f() { let a = vec3f(1).a; }
struct vec2f { a: vec2<f32> } fn f() { let a = vec2f(vec2<f32>()); }
alias A = B; alias B = array<C, N>; const N = 2; struct C { a: f32, } fn f() { let a = A(C(1), C()); }
alias V = vec3<f32>; alias P = ptr<function, V>; fn f(p: P) { p.x = V(1).y; }
alias T = texture_2d<f32>; alias S = sampler; @group(0) @binding(0) var t: T; @group(0) @binding(1) var s: S; fn f(t: T, s: S) -> vec4f { return textureSampleLevel(t, s, vec2(0), 0); }
struct S { a: f32 }; ; fn f() {};
struct S { @align(16,) @size(32,) a: f32, @align(2*8) b: f32 }
fn f(a: i32,) {}
fn g() -> i32 { return 1; } fn f() { g(); _ = g(); }
diagnostic(off, derivative_uniformity); fn f() {}
diagnostic(warning, my.rule,); fn f() {}
@diagnostic(off, derivative_uniformity) fn f() {}
@diagnostic(off, a.b) fn f() @diagnostic(off, derivative_uniformity) {}
fn f() -> i32 @diagnostic(off, derivative_uniformity) { return 1; }
requires readonly_and_readwrite_storage_textures, pointer_composite_access,; fn f() {}
fn f() { let größe = 1; let 变量 = größe; let _a = 1; let 𐰓𐰏 = 2; let Δt = 3; let é = 1; let a·b = 1; }
struct S { in: f32, out: f32, size: f32, align: f32, f32: f32, vec3: f32 }
const location = 1; @fragment fn f() -> @location(location) vec4f { return vec4f(); }
@fragment fn f(@builtin(position,) p: vec4f, @location(0,) @interpolate(flat, either,) a: u32) -> @location(0u) vec4f { return p; }
@ fragment fn f(@ builtin ( position ) p: vec4f) -> @location(0) vec4f { return p; }
@vertex fn f() -> @invariant @builtin(position) vec4f { return vec4f(); }
@compute @workgroup_size(1, 2, 3,) fn f() {}
override n = 4u; var<workgroup> a: array<f32, n * 2>; @compute @workgroup_size(n) fn f() { a[0] = 1; }
override n = 4u; var<private> a = n * 2; override m = n + 1; @id(3) override k: f32;
@group(0) @binding(0) var<uniform> a: array<f32, 4>;
@group(0) @binding(0) var<storage, read_write,> a: array<atomic<u32>>; fn f() { let r = atomicCompareExchangeWeak(&a[0], 1, 2); let b = r.exchanged; atomicAdd(&a[0], 1); let n = arrayLength(&a); _ = &a; }
@group(0) @binding(0) var t: texture_2d<f32>; fn f() { _ = t; let u = t; }
@group(0) @binding(0) var t: texture_storage_2d<rgba8unorm, write,>; fn f() { textureStore(t, vec2(0), vec4(0)); }
@group(0) @binding(0) var t: texture_depth_cube; fn f() { let d: vec2u = textureDimensions(t); }
@group(0) @binding(0) var t: texture_external; fn f() { let d: vec4f = textureLoad(t, vec2(0)); }
var<private> a: array<f32, 2>; fn g(p: ptr<private, array<f32, 2>>) {} fn f() { g(&a); }
@group(0) @binding(0) var<storage> a: array<f32, 200000000>; fn f() { let b = a[0]; let c = &a; }
fn f() -> i32 { loop { return 1; } }
fn f() -> i32 { for (;;) { return 1; } }
fn f() -> i32 { switch 1 { default { return 1; } } }
fn f() -> i32 { if true { return 1; } else { return 2; } }
fn f() -> i32 { loop { return 1; continuing { break if true; } } }
fn f() -> i32 { loop { switch 1 { default { break; } } return 1; } }
fn f() -> i32 { return(1); }
fn f() -> i32 { return-1; }
/* a /* b */ c */ fn f() {} // x
fn/**/f/**/(/**/)/**/{let/**/a=1;}
var<immediate> a: f32;
fn f() { let a = dpdx(1.0); let b = fwidth(vec2(1)); }
fn f() { loop { return; } }
override a = 1.0; override b = sin(a) * vec2(a).x; var<private> c = array(a, b);
var<workgroup> w: u32; @compute @workgroup_size(1) fn f() { workgroupBarrier(); let a = workgroupUniformLoad(&w); }
var<workgroup> w: bool; struct S { a: atomic<i32>, b: array<f32> } @group(0) @binding(0) var<storage, read_write> s: S; fn f() { atomicLoad(&s.a); atomicStore(&s.a, 1); }
struct V { @builtin(position) p: vec4f, @location(0) @interpolate(flat) i: u32 } @vertex fn v(@location(0) i: u32) -> V { return V(); } @fragment fn f(v: V, @builtin(front_facing) b: bool) -> @location(0) vec4u { return vec4u(); }
struct O { @builtin(frag_depth) d: f32, @builtin(sample_mask) m: u32 } @fragment fn f() -> O { return O(); }
@fragment fn f() -> @builtin(frag_depth, less) f32 { return 0; }
struct S { @size(64) a: vec3f, @align(1024u) b: f32 }
fn f(p: ptr<workgroup, array<f32, n>>) {} override n = 1;
@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler; fn f() { let g = textureGather(0, t, s, vec2(0)); let l = textureNumLevels(t); }
`;

const linesOf = (text: string): string[] => text.trim().split("\n");

/** Unusual but legal WGSL, one module to a line. */
export const VALID_WGSL = [
  ...linesOf(BODIES).map((body) => `fn f() { ${body} }`),
  ...linesOf(MODULES),
];
