import type { Annotation } from "../../dialects/annotations";
import type { HazardKind } from "../../ops/builtins/row";

export interface Help {
  readonly example: string;
  /** In Markdown. */
  readonly meaning: string;
}

export const ANNOTATION_HELP: Record<Annotation["kind"], Help> = {
  print: {
    example: "a, b.x, length(p)",
    meaning:
      "Prints these expressions. With none, prints what the statement declares, assigns or returns.",
  },
  assert: {
    example: "depth >= 0.0",
    meaning:
      "Claims that this holds whenever control gets here. The proof panel proves or refutes it.",
  },
  allow: {
    example: "divide-by-zero",
    meaning: "Says that this line's hazard of that kind is meant, so it is not reported.",
  },
  set: {
    example: "u.scale = 2.5",
    meaning:
      "Gives an input its starting value: a constant expression, or a quoted path for a texture or buffer.",
  },
  range: {
    example: "u.time = 0..60",
    meaning:
      "Gives an input's slider its ends. Assertions and hazards are checked over the whole range.",
  },
  include: {
    example: '"common.wgsl"',
    meaning: "Brings in a file that the host program would put before this one.",
  },
  define: {
    example: "SAMPLES = 4",
    meaning: "Gives a condition or template value that the host program would supply.",
  },
};

export const HAZARD_HELP: Record<HazardKind, string> = {
  domain: "An argument is outside its function's domain",
  "divide-by-zero": "A division or remainder by zero",
  overflow: "Finite operands give a result that is not finite",
  index: "An index is out of bounds",
  "loop-limit": "A loop had to be stopped",
  assert: "An assertion is false",
};
