// A pixel of the label runs the shader once for itself, and then again as the chosen pixel. Each
// 2x2 quad stands in for the chosen pixel's quad, so that derivatives still work.

var<private> lens_is_label: bool;
var<private> lens_may_write: bool = true;
var<private> lens_is_discarded: bool;
// This pixel's place in its quad.
var<private> lens_lane: vec2<u32>;
// From this quad's first pixel to that of the chosen quad.
var<private> lens_shift: vec2<f32>;

// Run 0 has the best estimate of the inputs. Each later one moves a component by its error.
var<private> lens_run: u32;
var<private> lens_reading: lens_Reading;
// Sums the triangle's inputs at the chosen pixel, for the colour behind an estimate.
var<private> lens_signature: vec3<f32>;

struct lens_Reading {
  bits: u32,
  hits: u32,
  // How far a float may be from the chosen pixel's own.
  error: f32,
  // Set if a moved input changed something that cannot be nearly right, such as an integer.
  is_unsteady: bool,
}

// An input at this pixel's place in the chosen quad.
struct lens_Estimate {
  value: vec4<f32>,
  error: vec4<f32>,
}

fn lens_may_discard() -> bool {
  lens_is_discarded = true;
  lens_probing = false;
  lens_may_write = !lens_is_label;
  return !lens_is_label;
}

fn lens_begin_run(run: u32) {
  lens_listen(lens_row.print, lens_row.hit, lens_row.scalar);
  lens_run = run;
  lens_may_write = false;
  lens_is_discarded = false;
}

fn lens_end_run() {
  var bits = lens_kept.x;
  var hits = lens_hits;
  if lens_row.shows == lens_shows_count {
    bits = hits;
  } else if lens_row.shows == lens_shows_discarded {
    bits = u32(lens_is_discarded);
    hits = 1u;
  }
  if lens_run == 0u {
    lens_reading = lens_Reading(bits, hits, 0.0, false);
    return;
  }
  let is_finite = lens_is_finite(bits) && lens_is_finite(lens_reading.bits);
  let is_number = lens_row.kind == lens_kind_f32 && is_finite;
  if is_number {
    // Both ends are added, which leaves room for inputs that are off together.
    lens_reading.error += abs(bitcast<f32>(bits) - bitcast<f32>(lens_reading.bits));
  }
  if hits != lens_reading.hits || (bits != lens_reading.bits && !is_number) {
    lens_reading.is_unsteady = true;
  }
}

fn lens_is_finite(bits: u32) -> bool {
  return (bits & 0x7f800000u) != 0x7f800000u;
}

// Another pixel's bits, from within the quad. A float holds 16 bits and their differences exactly.
fn lens_bits_from(lane: vec2<u32>, bits: vec4<u32>) -> vec4<u32> {
  let toward = vec2<f32>(lane) - vec2<f32>(lens_lane);
  var low = vec4<f32>(bits & vec4<u32>(0xffffu));
  var high = vec4<f32>(bits >> vec4<u32>(16u));
  low += dpdxFine(low) * toward.x;
  high += dpdxFine(high) * toward.x;
  low += dpdyFine(low) * toward.y;
  high += dpdyFine(high) * toward.y;
  return (vec4<u32>(high) << vec4<u32>(16u)) | vec4<u32>(low);
}

fn lens_value_from(x: u32, y: u32, value: vec4<f32>) -> vec4<f32> {
  return bitcast<vec4<f32>>(lens_bits_from(vec2<u32>(x, y), bitcast<vec4<u32>>(value)));
}

// Carries an input along its triangle's plane to the chosen quad. What is linear across the screen
// is value * w, where w is position.w under perspective and otherwise 1.
fn lens_estimate(value: vec4<f32>, w: f32) -> lens_Estimate {
  let own = lens_value_from(0u, 0u, value);
  let own_w = lens_value_from(0u, 0u, vec4<f32>(w)).x;
  let next_w = vec2<f32>(
    lens_value_from(1u, 0u, vec4<f32>(w)).x,
    lens_value_from(0u, 1u, vec4<f32>(w)).x,
  );
  let across = (lens_value_from(1u, 0u, value) - own) * next_w.x;
  let down = (lens_value_from(0u, 1u, value) - own) * next_w.y;
  let slope_w = next_w - own_w;
  let path = lens_shift + vec2<f32>(lens_lane);
  let there_w = own_w + dot(slope_w, path);
  let there = own + (across * path.x + down * path.y) / there_w;

  // Interpolation rounds at the size of its greatest term, and a slope carries that a long way.
  // This uses nothing of the quad's own place, so that all quads show the same number of digits.
  let far = vec2<f32>(lens_pixel + lens_label_size());
  let terms = abs(across + own * slope_w.x) * far.x + abs(down + own * slope_w.y) * far.y;
  let size = abs(there) + (terms + abs(there) * dot(abs(slope_w), far)) / abs(there_w);
  let rounding = size * 1.2e-7;
  let reach = f32(lens_label_size().x + lens_label_size().y);
  lens_sign(there);
  // A little more in some lanes than in others, for the sake of derivatives.
  return lens_Estimate(there, rounding * (reach + 2.0 * f32(lens_lane.x + lens_lane.y)));
}

// The estimate in this run. `first` numbers its components among those of all the inputs.
fn lens_moved(estimate: lens_Estimate, first: u32) -> vec4<f32> {
  let is_moved = vec4<u32>((lens_run + 1u) / 2u) == vec4<u32>(1u, 2u, 3u, 4u) + first;
  let moved = estimate.value + estimate.error * select(-1.0, 1.0, lens_run % 2u == 1u);
  return select(estimate.value, moved, is_moved);
}

// A change of a part in a thousand shows, and the noise of an estimate does not.
fn lens_sign(value: vec4<f32>) {
  let steps = bitcast<vec4<u32>>(abs(value) + 1.0) - 0x3f800000u;
  let phase = fract(vec4<f32>(steps) / 65537.0) * sign(value);
  // Whole weights let a phase wrap round unseen.
  let turns = vec3<f32>(
    dot(phase, vec4<f32>(1.0, 2.0, -1.0, 1.0)),
    dot(phase, vec4<f32>(2.0, -1.0, 1.0, 1.0)),
    dot(phase, vec4<f32>(-1.0, 1.0, 2.0, -2.0)),
  );
  lens_signature = fract(lens_signature.yzx + turns);
}

// For an input that is the same all over a triangle, where the least change must show.
fn lens_sign_bits(bits: vec4<u32>) {
  let primes = vec4<u32>(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
  let mixed = (bits ^ (bits >> vec4<u32>(15u))) * primes;
  let hash = vec3<u32>(mixed.x + mixed.y + mixed.z + mixed.w) >> vec3<u32>(24u, 16u, 8u);
  lens_signature = fract(lens_signature.yzx + vec3<f32>(hash & vec3<u32>(255u)) / 256.0);
}
