// Where the label is, and what each of its pixels looks like.

const lens_shows_hit = 0u;
const lens_shows_count = 1u;
const lens_shows_discarded = 2u;
const lens_shows_nothing = 3u;

const lens_exact = 0u;
const lens_estimated = 1u;
const lens_wrapped = 2u;
const lens_fragile = 3u;
const lens_unknown = 4u;

// Target pixels for each pixel of the font. It is even, so that no quad straddles the label's edge.
const lens_scale = 2u * lens_zoom;
// The bar lies between the digits and the chosen pixel, which is a hole in its middle.
const lens_bar_height = 10u;
const lens_bar_overhang = 4u;

const lens_doubtful_ink = vec3<f32>(1.0, 0.6, 0.0);

struct lens_Row {
  print: u32,
  shows: u32,
  hit: u32,
  scalar: u32,
  kind: u32,
  doubt: u32,
}

var<private> lens_row: lens_Row;
var<private> lens_row_index: u32;
var<private> lens_here: vec2<u32>;

fn lens_plate_size() -> vec2<u32> {
  let cells = vec2<u32>(lens_name_columns + lens_value_columns, lens_row_count);
  return (cells * vec2<u32>(4u, 7u) + vec2<u32>(3u, 2u)) * lens_scale + 2u;
}

fn lens_label_size() -> vec2<u32> {
  return lens_plate_size() + vec2<u32>(lens_bar_overhang, lens_bar_height);
}

fn lens_chosen_quad() -> vec2<u32> {
  return lens_pixel & vec2<u32>(0xfffffffeu);
}

// Above and to the left where there is room, since those pixels exist in a target of any size.
fn lens_plate_corner() -> vec2<u32> {
  let quad = lens_chosen_quad();
  let size = lens_plate_size();
  let is_above = !lens_is_below && quad.y >= size.y + 4u;
  let left = select(max(quad.x + 2u, size.x) - size.x, max(quad.x, 4u) - 4u, lens_is_right);
  return vec2<u32>(left, select(quad.y + 6u, quad.y - 4u - size.y, is_above));
}

// Says whether this pixel is in the label, and finds its row.
fn lens_begin(position: vec4<f32>) -> bool {
  lens_here = vec2<u32>(position.xy);
  lens_lane = lens_here & vec2<u32>(1u);
  let quad = lens_here - lens_lane;
  lens_shift = vec2<f32>(lens_chosen_quad()) - vec2<f32>(quad);
  // Left of the plate or above it, these wrap round to great numbers.
  let inside = quad - lens_plate_corner();
  let is_level = quad.y + 4u - lens_chosen_quad().y < lens_bar_height;
  let is_bar = is_level && inside.x < lens_label_size().x && any(quad != lens_chosen_quad());
  lens_is_label = all(inside < lens_plate_size()) || (lens_has_tint && is_bar);
  if lens_is_label {
    // Rows part in the gap between them, and at an even pixel.
    let row = (max(inside.y, lens_scale) - lens_scale) / (7u * lens_scale);
    lens_row_index = min(row, lens_row_count - 1u);
    lens_row = lens_row_at(lens_row_index);
  }
  return lens_is_label;
}

fn lens_label_colour() -> vec4<f32> {
  let error = bitcast<u32>(lens_reading.error);
  let own = vec4<u32>(lens_reading.bits, lens_reading.hits, error, u32(lens_reading.is_unsteady));
  let lane = lens_pixel & vec2<u32>(1u);
  let chosen = lens_bits_from(lane, own);
  // A GPU with coarse derivatives, or with quads that start at odd pixels, fetches the wrong bits.
  let place = vec4<u32>(lens_here, lens_here.x * lens_here.y, 0u);
  let expected = lens_here - lens_lane + lane;
  let fetched = lens_bits_from(lane, place).xyz;
  let is_sound = all(fetched == vec3<u32>(expected, expected.x * expected.y));
  let reading = lens_Reading(chosen.x, chosen.y, bitcast<f32>(chosen.z), chosen.w != 0u);

  let turns = lens_value_from(0u, 0u, vec4<f32>(lens_signature, 0.0)).xyz;
  // Dark enough to read on, and never the black that lies behind a doubtful character.
  let tint = 0.1 + 0.4 * abs(turns * 2.0 - 1.0);
  let inside = lens_here - lens_plate_corner();
  if any(inside >= lens_plate_size()) {
    return vec4<f32>(tint, 1.0);
  }
  if any(inside == vec2<u32>(0u)) || any(inside + 1u == lens_plate_size()) {
    return vec4<f32>(lens_rim_colour, 1.0);
  }
  return vec4<f32>(lens_plate_pixel((inside - 1u) / lens_scale, reading, is_sound, tint), 1.0);
}

// `spot` is in pixels of the font.
fn lens_plate_pixel(
  spot: vec2<u32>,
  reading: lens_Reading,
  is_sound: bool,
  tint: vec3<f32>,
) -> vec3<f32> {
  // There is a pixel of plain plate all round, and each cell has a margin above it and to its left.
  let cell = (spot - 1u) / vec2<u32>(4u, 7u);
  let within = (spot - 1u) % vec2<u32>(4u, 7u) - 1u;
  if cell.y != lens_row_index || cell.x >= lens_name_columns + lens_value_columns {
    return lens_plate_colour;
  }
  if cell.x < lens_name_columns {
    let code = lens_name_code(lens_row_index, cell.x);
    return select(lens_plate_colour, lens_name_colour, lens_glyph_lit(code, within.x, within.y));
  }
  let character = lens_value_character(reading, is_sound, cell.x - lens_name_columns);
  if lens_glyph_lit(character.code, within.x, within.y) {
    return select(lens_doubtful_ink, lens_number_colour, character.holds);
  }
  if !lens_has_tint || lens_row.shows == lens_shows_nothing {
    return lens_plate_colour;
  }
  return select(vec3<f32>(0.0), tint, character.holds);
}
