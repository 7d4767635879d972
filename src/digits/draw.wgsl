// Draws a label as instanced quads, each a four-vertex strip. quads.ts makes them, and
// label-pass.ts lays out the attributes.

// What a quad shows, where it is not one of the kinds of number in format.wgsl.
const lens_kind_text = 4u;
const lens_kind_fill = 5u;
const lens_kind_hex = 6u;
const lens_kind_binary = 7u;

// Font pixels from one character to the next.
const lens_column_pitch = 4u;

struct lens_Quad {
  // Left, top, width and height, in target pixels.
  @location(0) box: vec4<f32>,
  @location(1) target_size: vec2<f32>,
  @location(2) colour: vec3<f32>,
  // Kind, significant digits, and target pixels per font pixel.
  @location(3) style: vec3<u32>,
  // A lens_Text, or a number's raw bits in x and the first of its characters to show in y.
  @location(4) content: vec4<u32>,
}

struct lens_QuadCorner {
  @builtin(position) position: vec4<f32>,
  @location(0) @interpolate(flat, either) origin: vec2<f32>,
  @location(1) @interpolate(flat, either) colour: vec3<f32>,
  @location(2) @interpolate(flat, either) style: vec3<u32>,
  @location(3) @interpolate(flat, either) text: lens_Text,
}

// A number is formatted here, once for each corner, and not again for each pixel.
@vertex
fn lens_label_vertex(@builtin(vertex_index) corner: u32, quad: lens_Quad) -> lens_QuadCorner {
  var text = quad.content;
  if quad.style.x < lens_kind_text {
    text = lens_format(quad.content.x, quad.style.x, quad.style.y);
  } else if quad.style.x >= lens_kind_hex {
    let digit_bits = select(4u, 1u, quad.style.x == lens_kind_binary);
    text = lens_format_bits(quad.content.x, digit_bits, quad.style.y, quad.content.y);
  }
  let pixel = quad.box.xy + quad.box.zw * vec2<f32>(f32(corner & 1u), f32(corner >> 1u));
  let clip = pixel / quad.target_size * 2.0 - 1.0;
  let position = vec4<f32>(clip.x, -clip.y, 0.0, 1.0);
  return lens_QuadCorner(position, quad.box.xy, quad.colour, quad.style, text);
}

// Font pixels come from `position` by integer division, as interpolation would blur their edges.
@fragment
fn lens_label_fragment(quad: lens_QuadCorner) -> @location(0) vec4<f32> {
  if quad.style.x != lens_kind_fill {
    let pixel = vec2<u32>(quad.position.xy - quad.origin) / quad.style.z;
    let code = lens_text_code(quad.text, pixel.x / lens_column_pitch);
    if !lens_glyph_lit(code, pixel.x % lens_column_pitch, pixel.y) {
      discard;
    }
  }
  return vec4<f32>(quad.colour, 1.0);
}
