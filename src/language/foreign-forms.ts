/** Something that another compiler, or an early draft of WGSL, takes and WGSL does not. */
export interface ForeignForm {
  readonly pattern: RegExp;
  /** Set where nothing else is spelled so, and the checker may pass it over in silence. */
  readonly isCertain?: boolean;
  readonly text: string;
}

/** Each text says what is written today. */
export const DRAFT_FORMS: readonly ForeignForm[] = [
  {
    pattern: /\[\[\s*stage\b|@\s*stage\s*\(/g,
    isCertain: true,
    text: "`@vertex`, `@fragment` or `@compute` for `stage(…)`",
  },
  {
    pattern: /\[\[\s*(?:group|binding|location|builtin|interpolate|size|align|override)\b/g,
    isCertain: true,
    text: "`@group(0) @binding(0)` for `[[group(0), binding(0)]]`, and so for each attribute",
  },
  {
    pattern: /\[\[\s*(?:block|stride)\b|@\s*(?:block\b|stride\s*\()/g,
    isCertain: true,
    text: "nothing for `block` and `stride`",
  },
  { pattern: /;(?<=\bstruct\s+\w+\s*\{[^{};]*;)/g, text: "`,` for `;` between a struct's members" },
  { pattern: /\btype(?=\s+\w+\s*=)/g, text: "`alias` for `type`" },
  { pattern: /\belseif\b/g, text: "`else if` for `elseif`" },
  { pattern: /\bsmoothStep(?=\s*\()/g, text: "`smoothstep` for `smoothStep`" },
  { pattern: /\bstatic_assert\b/g, text: "`const_assert` for `static_assert`" },
  { pattern: /\bfallthrough(?=\s*;)/g, text: "`case 1, 2:` for `fallthrough`" },
  { pattern: /->\s*void\b/g, text: "nothing for `-> void`" },
  { pattern: /\bignore(?=\s*\()/g, text: "`_ = x` for `ignore(x)`" },
  {
    pattern: /\bvar\s*<\s*(?:in|out)\s*>/g,
    text: "an entry point's parameters and result for `var<in>` and `var<out>`",
  },
];

export const MODULE_LET = "`const` for `let` outside a function";

/** Each text is a whole message. */
export const NAGA_FORMS: readonly ForeignForm[] = [
  {
    pattern: /\bpush_constant\b/g,
    text: only("Push constants are", "Write `var<immediate>`, or a `var<uniform>` with a binding."),
  },
  {
    pattern: /\b(?:wgpu_)?binding_array\b/g,
    text: only(
      "Binding arrays are",
      "Use a `texture_2d_array` or one binding for each, or turn off the condition that asks for them.",
    ),
  },
  {
    pattern:
      /\b(?:acceleration_structure|(?:wgpu_)?ray_query|rayQuery\w+|Ray(?:Desc|Intersection)|RAY_(?:FLAG|QUERY)_\w+)\b/g,
    text: only("Ray queries are", "To debug the rest, put fixed values in place of the query."),
  },
  {
    pattern: /\bf64\b|(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?lf\b/g,
    text: only("64-bit floats are", "Use `f32`."),
  },
  {
    pattern: /\b[iu]64\b|\b(?:\d+|0[xX][\da-fA-F]+)l[iu]\b|\br64uint\b/g,
    text: only("64-bit integers are", "Use `i32` or `u32`, or a `vec2u` for the two halves."),
  },
  {
    pattern: /\btextureAtomic\w+(?=\s*\()|\btexture_storage_\w+\s*<\s*\w+\s*,\s*atomic\b/g,
    text: only("Texture atomics are", "Use an array of `atomic<u32>` in a storage buffer."),
  },
  {
    pattern: /\batomic\s*<\s*f32\b/g,
    text: only("Float atomics are", "Use `atomic<i32>`, with the value in fixed point."),
  },
  {
    pattern: /\bsubgroupBarrier(?=\s*\()|\bsubgroupBallot\s*\(\s*\)/g,
    text: only(
      "`subgroupBarrier()` and a bare `subgroupBallot()` are",
      "Write `workgroupBarrier()` and `subgroupBallot(true)`.",
    ),
  },
  {
    pattern: /@\s*(?:mesh|task|payload)\b|\bvar\s*<\s*task_payload\b/g,
    isCertain: true,
    text: only("Mesh shaders are", "Debug the code from a `@compute` entry point."),
  },
  {
    pattern: /@\s*builtin\s*\(\s*view_index\b/g,
    isCertain: true,
    text: only("`view_index` is", "Take the view's number from a uniform."),
  },
  {
    pattern: /@\s*builtin\s*\(\s*barycentric\b/g,
    isCertain: true,
    text: only("`@builtin(barycentric)` is", "Pass the weights from the vertex stage."),
  },
  {
    pattern: /@\s*early_depth_test\b/g,
    isCertain: true,
    text: only("`@early_depth_test` is", "Remove it."),
  },
  {
    pattern: /@\s*second_blend_source\b/g,
    isCertain: true,
    text: only(
      "`@second_blend_source` is",
      "Write `enable dual_source_blending;`, and mark the two outputs `@blend_src(0)` and `@blend_src(1)`.",
    ),
  },
];

function only(subject: string, advice: string): string {
  return `${subject} an extension of naga (wgpu), which WebGPU cannot run. ${advice}`;
}
