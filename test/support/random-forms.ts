import type { Scalar } from "./random-expression";

/**
 * `$f`, `$i`, `$u` and `$b` are expressions, `$x` an index, and `$F`, `$I` and `$U` literals. No form
 * is a constant expression, so none can fail to compile by overflowing or leaving its domain.
 */
export const FORMS: Record<Scalar, string> = {
  f32: `($f + $f); ($f - $f); ($f * $f); ($f + $F); ($f * $F); ($F - $f); ($f / $f); ($f % 1.5); (-$f)
    abs($f); floor($f); fract($f); round($f); sign($f); min($f, $f); max($f, $F); saturate($f)
    sqrt($f); log($f); pow($f, $f); acos($f); exp($f); ($f * 3e38); sin($f); cos($f); tan($f)
    atan2($f, $f); mix($f, $F, $f); step($F, $f); smoothstep(0.0, 1.5, $f); select($f, $F, $b)
    f32($i); f32($u); f32($b); length(v); dot(v, vec3f($f)); normalize(vec2f($f, $f)).x
    (mat2x2f($f, 1.0, $F, $f) * v.xy).y; table[$x]; table[$x]; RAMP[$x]; v[$x]; v.zyx[$x]
    items[$x].weight; items[$x].place[$x]`,
  i32: `($i + $i); ($i - $I); ($i * $i); ($i / $i); ($i % 3); (-$i); abs($i); max($i, $I); ($i & $i)
    ($i ^ $I); ($i >> 1u); ($i << $u); ($i + 2147483645); i32($f); i32($f); i32($u); items[$x].count
    select($i, $I, $b); firstLeadingBit($i)`,
  u32: `($u + $u); ($u - $U); ($u * 2654435769u); ($u / $u); ($u % 4u); ($u & 3u); ($u | $U); ($u ^ $u)
    (~$u); ($u >> $u); ($u << 2u); min($u, $U); u32($f); u32($f); u32($i); countOneBits($u)
    (bitcast<u32>(floor(x)) >> 23u); extractBits($u, 1u, 2u)`,
  bool: `($f < $F); ($f > $F); ($f <= $F); ($f >= $F); ($f < $f); ($f >= $f); ($f == $F); ($f != $f)
    ($i < $I); ($i >= $I); ($i <= $i); ($i == $I); ($i != $I); ($u > $U); ($u == $u); (!$b)
    ($b && $b); ($b || $b); ($b & $b); ($b | $b); any(v < vec3f($F))`,
};

/** The other builtins, extreme values, resources, derivatives, and the idioms that have rules. */
export const WIDER_FORMS: Record<Scalar, string> = {
  f32: `ceil($f); trunc($f); exp2($f); log2($f); inverseSqrt($f); asin($f); atan($f); sinh($f); cosh($f)
    tanh($f); asinh($f); acosh($f); atanh($f); degrees($f); radians($f); fma($f, $f, $f); pow($f, 2.2)
    clamp($f, $F, 2.0); clamp($f, $f, $f); mix($f, $f, $f); smoothstep($f, $f, $f); ($f % $f)
    ldexp($f, $i); modf($f).fract; frexp($f).fract; quantizeToF16($f); distance(v.xy, vec2f($f, $f))
    cross(v, vec3f($f, 1.0, $f)).z; reflect(v, vec3f($f)).y; refract(v, vec3f($f), $f).x
    faceForward(v, vec3f($f), v).x; determinant(mat2x2f($f, $f, x, y)); bitcast<f32>($u)
    (transpose(mat2x2f($f, 1.0, y, x)) * v.xy).x; unpack4x8unorm($u).y; unpack2x16snorm($u).x
    unpack2x16float($u).x; unpack4x8snorm($u).w; unpack2x16unorm($u).y
    ($f * 1e-38); ($f * 1e-44); ($f + 16777216.0); ($f * 43758.5453); ($f - 1e-9); ($f * 1e19)
    ($f * 0.01); cubic($f); quintic(fract($f)); lerp($f, $f, $f); blend($f, $f, $f); wrapped($f)
    noise(vec2f($f, $f)); noise(vec2f(x, y)); select(0.0, sqrt(a), a > 0.0); select(log($f), $f, $b)
    select(1.0 / b, $F, b <= $F); dpdx($f); dpdyFine($f); fwidth($f); dpdxFine(x * y); u.k; u.k; u.k
    data[$x].weight; data[$x].place[$x]; settings.gain; textureLoad(image, vec2i($i, $i), $i).g
    textureSample(image, smooth_, vec2f($f, $f)).r; textureSample(image, smooth_, vec2f(x, y) * 0.1).g
    textureSampleLevel(image, sharp, vec2f($f, y), $f).b; textureGather(1, image, smooth_, v.xy).z
    textureSampleGrad(image, smooth_, v.xy, vec2f($f), vec2f(0.01)).r
    dpdy($f); dpdxCoarse($f); dpdyCoarse($f); fwidthFine($f); fwidthCoarse($f); level; climb($f)
    march($f, $f); march(x, y); rise($f, 1.0); rise(x * y, $f); (a - sqrt(a + $F)); (b * $F - b / $f)
    chosen($i, $f); modf($f).whole; length($f); distance($f, $f); smoothstep($F, 3.0, $f); step($f, $f)
    grid[$x][$x]; (grid * v).z; (v * grid).x; (grid * grid)[1].y; (grid * $f + grid)[$x].x; determinant(grid)
    (grid - transpose(grid))[0].z; (mat3x2f(v.xy, v.yz, vec2f($f)) * v).y
    determinant(mat4x4f(vec4f(v, $f), vec4f(1.0, v), vec4f(x, y, 0.0, 2.0), vec4f($f, 0.0, y, 1.0)))
    select(v, sqrt(v), v > vec3f($F))[$x]; select(normalize(v), v, $b).y; (select(0.0, log($f), $b) * $f)
    select(select($F, 1.0 / $f, $b), $f, $b); select(table[$x], $F, $b); select($F, asin($f) + $f, $b)
    mix(v, v.zxy, $f).x; clamp(v, vec3f($F), vec3f(2.0)).z; f32(f16($f)); f32(f16($f) * f16($f) + 0.1h)
    f32(sqrt(f16($f))); f32(sin(f16($f)) / f16($f)); f32(fract(f16($f))); bitcast<f32>(vec2h(f16($f)))
    textureSampleBias(image, smooth_, v.xy * 0.3, $f).a; textureSampleBaseClampToEdge(image, smooth_, v.zx).r
    textureSampleCompare(shadow, nearer, v.xy, $f); textureSampleCompareLevel(shadow, nearer, v.zx, $f)
    textureGatherCompare(shadow, nearer, v.xy, $f).y; textureSampleLevel(sky, smooth_, vec3f($f, y, x), $f).r
    textureSampleLevel(layers, sharp, v.xy, $i, 0.0, vec2i(1, -2)).g`,
  i32: `sign($i); min($i, $i); clamp($i, -2, 3); ($i % $i); ($i | $I); (~$i); dot(vec2i($i, 2), vec2i($i))
    frexp($f).exp; extractBits($i, $u, $u); bitcast<i32>($f); data[$x].count; u.n; i32(floor($f))
    dot4I8Packed($u, $u); unpack4xI8($u).y; i32(f16($f)); (vec2i($i, n) / vec2i(2, $i)).y
    insertBits($i, $i, $u, 3u); countOneBits($i); firstTrailingBit($i); reverseBits($i); ($i >> $u)`,
  u32: `reverseBits($u); countLeadingZeros($u); countTrailingZeros($u); firstTrailingBit($u); ($u % $u)
    insertBits($u, $u, $u, $u); pack4x8unorm(vec4f($f)); pack2x16snorm(vec2f($f, $f)); bitcast<u32>($f)
    pack2x16float(vec2f($f)); dot4U8Packed($u, $u); pack4xU8Clamp(vec4u($u)); arrayLength(&data)
    pack4xI8(vec4i($i)); pack4xU8(vec4u($u)); pack4xI8Clamp(vec4i($i)); unpack4xU8($u).z; ($u * $u)
    pack4x8snorm(vec4f($f)); pack2x16unorm(vec2f($f)); firstLeadingBit($u); clamp($u, $U, 5u); max($u, $u)
    textureDimensions(image, $u).x; (textureNumLevels(image) + m); (textureNumLayers(layers) + m)
    (textureNumSamples(samples) + m)`,
  bool: `(abs(a) < $F); (a > 0.0 && b < $F); (a < $F || b >= $f); (a != 0.0); all(v > vec3f($f)); bool($f)
    bool($i); ($u < $u); ($b == $b); ($b != $b); select($b, $b, $b); (f16($f) < 0.5h); (climb($f) > $F)`,
};

/** Matches the forms that only a fragment stage may have. */
export const NEEDS_QUAD = /dpd[xy]|fwidth|textureSample(Bias|Compare)?\(/;
