// A 3x5 font of printable ASCII. Each hex digit of a glyph is one row, from the top down, and
// within a row 4 is the left pixel, 2 the middle and 1 the right:
//
//             # . #   5
//             # . #   5
//   0x55711   # # #   7
//             . . #   1
//             . . #   1
//
// Digits are square where their look-alikes (O, S, Z, B) are round or slanted. No two glyphs are
// the same, so a picture can be read back as text. font.ts reads this table from the file's text.
const lens_glyphs = array<u32, 95>(
  0x00000u, // space
  0x22202u, // !
  0x55000u, // "
  0x57575u, // #
  0x36236u, // $
  0x51245u, // %
  0x24356u, // &
  0x22000u, // '
  0x12221u, // (
  0x42224u, // )
  0x05250u, // *
  0x02720u, // +
  0x00224u, // ,
  0x00700u, // -
  0x00002u, // .
  0x11244u, // /
  0x75557u, // 0
  0x26227u, // 1
  0x71747u, // 2
  0x71317u, // 3
  0x55711u, // 4
  0x74717u, // 5
  0x74757u, // 6
  0x71122u, // 7
  0x75757u, // 8
  0x75717u, // 9
  0x02020u, // :
  0x20224u, // ;
  0x12421u, // <
  0x07070u, // =
  0x42124u, // >
  0x61202u, // ?
  0x35743u, // @
  0x25755u, // A
  0x65656u, // B
  0x34443u, // C
  0x65556u, // D
  0x74647u, // E
  0x74644u, // F
  0x34553u, // G
  0x55755u, // H
  0x72227u, // I
  0x11152u, // J
  0x55655u, // K
  0x44447u, // L
  0x57755u, // M
  0x65555u, // N
  0x25552u, // O
  0x65644u, // P
  0x25563u, // Q
  0x65655u, // R
  0x34216u, // S
  0x72222u, // T
  0x55557u, // U
  0x55552u, // V
  0x55775u, // W
  0x55255u, // X
  0x55222u, // Y
  0x71247u, // Z
  0x32223u, // [
  0x44211u, // backslash
  0x62226u, // ]
  0x25000u, // ^
  0x00007u, // _
  0x42000u, // `
  0x03553u, // a
  0x46556u, // b
  0x03443u, // c
  0x13553u, // d
  0x02743u, // e
  0x12722u, // f
  0x03536u, // g
  0x46555u, // h
  0x20222u, // i
  0x10116u, // j
  0x44565u, // k
  0x22223u, // l
  0x07775u, // m
  0x06555u, // n
  0x02552u, // o
  0x06564u, // p
  0x03531u, // q
  0x05644u, // r
  0x03416u, // s
  0x27223u, // t
  0x05557u, // u
  0x05552u, // v
  0x05577u, // w
  0x05225u, // x
  0x05524u, // y
  0x07247u, // z
  0x32423u, // {
  0x22222u, // |
  0x62126u, // }
  0x01740u, // ~
);

// Whether a character lights the pixel x across and y down from its top left. Nothing is lit
// outside the 3x5 box, or for a code that is not printable ASCII.
fn lens_glyph_lit(code: u32, x: u32, y: u32) -> bool {
  if code < 32u || code > 126u || x > 2u || y > 4u {
    return false;
  }
  let row = lens_glyphs[code - 32u] >> (4u * (4u - y));
  return (row & (4u >> x)) != 0u;
}
