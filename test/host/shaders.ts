/** A fragment shader whose body starts on line 3, with each line indented by two spaces. */
export function shader(...body: string[]): string {
  return [
    "@fragment",
    "fn main(@builtin(position) pos: vec4f) -> @location(0) vec4f {",
    ...body.map((line) => `  ${line}`),
    "  return vec4f(1.0);",
    "}",
    "",
  ].join("\n");
}

export const ENDLESS_LOOP = "for (var x = pos.x; x > 0.0; x += 0.0) { }";

/** Only a GPU's compiler objects to this, so its error shows that the page has compiled the text. */
export const NOT_UNIFORM = "if pos.x > 1.0 { _ = dpdx(pos.y); }";

export const uniformityError = (line: number) =>
  new RegExp(`^error ${line}:24 .*uniform control flow`, "s");

export const loopStopped = (line: number, passes: string) =>
  new RegExp(`^warning ${line}:3 This loop was stopped.* ${passes} passes`);
