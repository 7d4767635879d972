export const MAIN = "@fragment fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {";

/** At pixel x, y: `area` is (x + 0.5)(y + 0.5), and the colour on the screen spells out x and y. */
export const COORDINATES = [
  MAIN,
  "  let area = pos.x * pos.y;",
  "  var sum = 0;",
  "  for (var i = 1; i < 4; i++) {",
  "    sum += i * i32(pos.x);",
  "  }",
  "  if pos.y < 0.0 {",
  "    sum = -1;",
  "  }",
  "  let bytes = floor(pos.xy) % 256.0;",
  "  return vec4f(bytes / 255.0, -2.5, area);",
  "}",
];

/** The same lines, with a bare `@print` on some. They count from 1. */
export function printing(lines: string[], ...printed: number[]): string[] {
  return lines.map((line, index) => (printed.includes(index + 1) ? `${line} // @print` : line));
}

export const CLOCK = [
  "@group(0) @binding(0) var<uniform> time: f32;",
  MAIN,
  "  let now = time; // @print now",
  "  return vec4f(fract(now), 0.0, 0.0, 1.0);",
  "}",
];

export function flat(red: string): string[] {
  return [MAIN, `  let red = ${red}; // @print red`, "  return vec4f(red, 0.0, 0.0, 1.0);", "}"];
}

/** Its cost grows with the input `passes`. Line 3 is given, and declares `v`. */
export const costly = (declaration: string) => [
  "@group(0) @binding(0) var<uniform> passes: i32; // @set passes = 1",
  MAIN,
  `  ${declaration}`,
  "  for (var i = 0; i < passes; i++) { v = sin(v + cos(v * pos.y)); }",
  "  return vec4f(v, 0.5, 0.0, 1.0);",
  "}",
];
