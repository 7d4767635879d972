// Turns raw bits into the text that format.ts gives. All arithmetic is on integers, since digits
// found through log2 and pow are nearly always wrong. No builtin function is called, since the
// shader that this is appended to may shadow any of them.

// Up to 16 ASCII codes, from the low byte of x onwards, padded with zeros. The longest number,
// such as -0.0000123456789, fills it exactly.
alias lens_Text = vec4<u32>;

const lens_kind_f32 = 0u;
const lens_kind_i32 = 1u;
const lens_kind_u32 = 2u;
const lens_kind_bool = 3u;

// `significant` is how many digits a float is rounded to, from 1 to 9. Other kinds ignore it.
fn lens_format(bits: u32, kind: u32, significant: u32) -> lens_Text {
  if kind == lens_kind_bool {
    if bits == 0u {
      return lens_Text(0x736c6166u, 0x65u, 0u, 0u); // false
    }
    return lens_Text(0x65757274u, 0u, 0u, 0u); // true
  }

  let negative = kind != lens_kind_u32 && bits >= 0x80000000u;
  var text: lens_Text;
  if kind == lens_kind_f32 {
    let magnitude = bits & 0x7fffffffu;
    if magnitude > 0x7f800000u {
      return lens_Text(0x4e614eu, 0u, 0u, 0u); // NaN
    }
    text = lens_format_magnitude(magnitude, significant);
  } else {
    var magnitude = bits;
    if negative {
      magnitude = 0u - bits;
    }
    text = lens_prepend_digits(magnitude, 0, text);
  }
  if negative {
    text = lens_prepend(0x2du, text); // -
  }
  return text;
}

// 0x and so many hex digits where `digit_bits` is 4, or 0b and binary digits where it is 1. That
// can be more than a lens_Text holds, so this gives the characters from `start` on.
fn lens_format_bits(bits: u32, digit_bits: u32, digits: u32, start: u32) -> lens_Text {
  var text: lens_Text;
  var rest = bits;
  for (var end = digits + 2u; end > start; end--) {
    let digit = rest & ((1u << digit_bits) - 1u);
    var code = 0x30u + digit + 7u * u32(digit > 9u); // 0 to 9, then A to F
    if end == 2u {
      code = 0x62u + 0x16u * u32(digit_bits == 4u); // b or x
    } else if end == 1u {
      code = 0x30u;
    }
    text = lens_prepend(code, text);
    rest >>= digit_bits;
  }
  return text;
}

// The code at `index`, or 0 past the end.
fn lens_text_code(text: lens_Text, index: u32) -> u32 {
  if index >= 16u {
    return 0u;
  }
  return (text[index / 4u] >> (8u * (index % 4u))) & 0xffu;
}

// Text grows from its end, which is the order in which division yields digits.
fn lens_format_magnitude(bits: u32, significant: u32) -> lens_Text {
  if bits == 0u {
    return lens_Text(0x30u, 0u, 0u, 0u); // 0
  }
  if bits == 0x7f800000u {
    return lens_Text(0x666e49u, 0u, 0u, 0u); // Inf
  }

  let decimal = lens_round_to_decimal(bits, significant);
  var digits = decimal.digits;
  var decimals = -decimal.scale;
  let exponent = decimal.scale + lens_digit_count(digits) - 1;
  var text: lens_Text;
  if exponent < -5 || exponent >= 9 {
    var size = exponent;
    if exponent < 0 {
      size = -exponent;
    }
    text = lens_prepend_digits(u32(size), 0, text);
    if exponent < 0 {
      text = lens_prepend(0x2du, text); // -
    }
    text = lens_prepend(0x65u, text); // e
    decimals += exponent;
  }
  for (; decimals < 0; decimals++) {
    digits *= 10u;
  }
  return lens_prepend_digits(digits, decimals, text);
}

// The value digits * 10^scale, where digits does not end in 0.
struct lens_Decimal {
  digits: u32,
  scale: i32,
}

// Rounds a positive, finite f32 half up, as JavaScript's toPrecision does.
fn lens_round_to_decimal(bits: u32, significant: u32) -> lens_Decimal {
  // The float is mantissa * 2^power. A subnormal has no hidden bit.
  var mantissa = bits & 0x7fffffu;
  var power = -149;
  if bits >= 0x800000u {
    mantissa |= 0x800000u;
    power = i32(bits >> 23u) - 150;
  }

  // As 2^-n is 5^n * 10^-n, either sign of power leaves a whole number times a power of ten.
  var base = 2u;
  var steps = power;
  var scale = 0;
  if power < 0 {
    base = 5u;
    steps = -power;
    scale = power;
  }

  // That whole number in base 10,000, low limb first. It is below 2^24 * 5^149: 112 digits.
  var limbs: array<u32, 28>;
  limbs[0] = mantissa % 10000u;
  limbs[1] = mantissa / 10000u;
  var used = 2;
  while steps > 0 {
    // A factor of up to 5^8 keeps limb * factor + carry within 32 bits.
    var factor = 1u;
    for (; steps > 0 && factor <= 78125u; steps--) {
      factor *= base;
    }
    var carry = 0u;
    var index = 0;
    for (; index < used || carry != 0u; index++) {
      let product = limbs[index] * factor + carry;
      limbs[index] = product % 10000u;
      carry = product / 10000u;
    }
    used = index;
  }

  // Take digits from the top. The expansion is exact, so the first one left out settles rounding.
  var digits = 0u;
  var taken = 0u;
  var place = 4 * used;
  var limb = 0u;
  while place > 0 {
    if place % 4 == 0 {
      limb = limbs[place / 4 - 1];
    }
    let digit = limb / 1000u;
    if taken == significant {
      digits += u32(digit >= 5u);
      break;
    }
    limb = limb % 1000u * 10u;
    digits = digits * 10u + digit;
    taken += u32(digits != 0u);
    place--;
  }
  scale += place;

  for (; digits != 0u && digits % 10u == 0u; digits /= 10u) {
    scale++;
  }
  return lens_Decimal(digits, scale);
}

// Puts value / 10^decimals before `text`, with at least one digit before any point.
fn lens_prepend_digits(value: u32, decimals: i32, text: lens_Text) -> lens_Text {
  var result = text;
  var rest = value;
  for (var place = 0; rest != 0u || place <= decimals; place++) {
    if place == decimals && place > 0 {
      result = lens_prepend(0x2eu, result); // .
    }
    result = lens_prepend(0x30u + rest % 10u, result);
    rest /= 10u;
  }
  return result;
}

fn lens_prepend(code: u32, text: lens_Text) -> lens_Text {
  return (text << lens_Text(8u)) | lens_Text(code, text.xyz >> vec3<u32>(24u));
}

fn lens_digit_count(value: u32) -> i32 {
  var count = 1;
  for (var rest = value; rest >= 10u; rest /= 10u) {
    count++;
  }
  return count;
}
