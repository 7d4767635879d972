// The text of a row's value. Each quad has its own estimate, and draws only its own four pixels of
// the text. So a character is drawn as holding only if every value within the error would give it.

struct lens_Character {
  code: u32,
  holds: bool,
}

const lens_text_unknown = lens_Text(0x3fu, 0u, 0u, 0u); // ?
const lens_text_no_hit = lens_Text(0x2du, 0u, 0u, 0u); // -
const lens_text_not_reached = lens_Text(0x20746f6eu, 0x63616572u, 0x646568u, 0u);

fn lens_value_character(reading: lens_Reading, is_sound: bool, column: u32) -> lens_Character {
  if lens_row.shows == lens_shows_nothing {
    return lens_Character(0u, true);
  }
  if !is_sound || lens_row.doubt == lens_unknown {
    return lens_Character(lens_text_code(lens_text_unknown, column), false);
  }
  if lens_row.doubt == lens_exact {
    return lens_Character(lens_text_code(lens_whole_text(reading), column), true);
  }
  if reading.is_unsteady || !lens_is_finite(bitcast<u32>(reading.error)) {
    return lens_Character(lens_text_code(lens_text_unknown, column), false);
  }
  let value = bitcast<f32>(reading.bits);
  let is_zero = (reading.bits << 1u) == 0u && reading.error == 0.0;
  let is_number = lens_row.kind == lens_kind_f32 && lens_is_finite(reading.bits);
  // A threshold or a high power of a hash is the same or near 0 in most runs, whatever the pixel has.
  let is_smooth = reading.error > 0.0 && reading.error < abs(value) * 0.25;
  let may_be_missed = lens_row.doubt == lens_fragile || (lens_row.doubt == lens_wrapped && !is_smooth);
  if !is_number || is_zero || !lens_has_hit(reading) {
    let code = lens_text_code(lens_whole_text(reading), column);
    return lens_Character(code, !may_be_missed || code == 0u);
  }

  // The shader's own rounding differs from quad to quad as well.
  let error = reading.error * 0.5 + abs(value) * 1e-6 + 1e-30;
  let code = lens_text_code(lens_rounded_text(value, error), column);
  var holds = code != 0x3fu && (!may_be_missed || code == 0u);
  // Another quad's error may be a little different, and give it another number of digits.
  for (var corner = 0u; corner < 4u; corner++) {
    let end = value + select(-error, error, corner < 2u);
    let text = lens_rounded_text(end, error * select(0.9, 1.1, corner % 2u == 0u));
    holds = holds && lens_text_code(text, column) == code;
  }
  return lens_Character(code, holds);
}

fn lens_has_hit(reading: lens_Reading) -> bool {
  let needed = select(lens_row.hit, 0u, lens_row.hit == lens_last_hit);
  return lens_row.shows == lens_shows_count || reading.hits > needed;
}

fn lens_whole_text(reading: lens_Reading) -> lens_Text {
  if lens_has_hit(reading) {
    return lens_format(reading.bits, lens_row.kind, 9u);
  }
  return select(lens_text_no_hit, lens_text_not_reached, vec4<bool>(reading.hits == 0u));
}

// Rounds to the finest power of ten that is several times the error. Zeros at the end are kept.
fn lens_rounded_text(value: f32, error: f32) -> lens_Text {
  let power = i32(ceil(log2(error * 4.0) * 0.30103));
  var units = abs(value);
  for (var place = 0; place < abs(power); place++) {
    units = select(units * 10.0, units / 10.0, power > 0);
  }
  let count = u32(units + 0.5);
  if count == 0u && power >= 0 {
    return lens_text_unknown;
  }
  var text = lens_Text(0u);
  var decimals = -power;
  if power > 0 || power < -9 {
    decimals = lens_digit_count(count) - 1;
    text = lens_format(bitcast<u32>(power + decimals), lens_kind_i32, 0u);
    text = lens_prepend(0x65u, text); // e
  }
  text = lens_prepend_digits(count, decimals, text);
  if value < 0.0 && count != 0u {
    text = lens_prepend(0x2du, text); // -
  }
  return text;
}
