import type { Body, Code, Instruction, InstructionOf, Routine, Sample } from "../ir/code";
import type { Primitive } from "../ops/primitive";
import { cached } from "../text/cached";
import type { ErrorSource } from "./cause";
import { type Habits, strayValue, wildValue } from "./permitted-error";

/** A place where GPUs may differ. Those with a kind are causes in themselves. */
export interface Site extends ErrorSource {
  readonly kind?: "filtering" | "mip" | "derivative";
}

export interface Trial {
  readonly seed: number;
  /** The only ones that stray. All do if it is absent. */
  readonly sites?: ReadonlySet<Site>;
  /** Whether it is hazards that stray, in place of sound operations. */
  readonly isWild?: boolean;
}

type Apply = InstructionOf<"apply">;
type Value = Primitive["value"];

/** Most GPUs place a sample to 8 bits of a texel. */
const TEXEL_ERROR = 2 ** -8;
/** The length of a pixel's step may be estimated. This is in levels of its square. */
const DETAIL_ERROR = 1;

/** Makes code that runs as the reference evaluator does, but errs as the present trial says. */
export class ImaginedGpu implements Habits {
  /** Absent for a run with no error. */
  trial: Trial | undefined;
  /** The sites that have run, in the order that they first did. The caller may clear it. */
  readonly met = new Set<Site>();
  /** The primitive that each of ours stands for. */
  readonly exact = new Map<Primitive, Primitive>();
  private readonly routines = new Map<Routine, Routine>();

  readonly rough = (a: number, b: number): number => noise(this.trial?.seed ?? 0, a, b);
  /** Some are far better than they need be, since a great error can leap over a thin feature. */
  readonly smooth = (x: number): number =>
    Math.sin(5 * x + Math.PI * this.rough(0, 0)) / ((this.trial?.seed ?? 0) % 3 === 2 ? 12 : 1);

  straying(code: Code): Code {
    return { ...code, body: this.body(code.body) };
  }

  strays(site: Site, isWild = false): boolean {
    const { trial } = this;
    if (!trial || isWild !== (trial.isWild ?? false)) return false;
    this.met.add(site);
    return trial.sites?.has(site) ?? true;
  }

  private body(body: Body): Body {
    return body.map((instruction) => this.instruction(instruction));
  }

  private instruction(own: Instruction): Instruction {
    switch (own.kind) {
      case "apply":
        return own.origin
          ? this.applying(own, own.origin, strayValue(own.primitive, this), true)
          : own;
      case "if":
        return { ...own, then: this.body(own.then), otherwise: this.body(own.otherwise) };
      case "block":
      case "loop":
        return { ...own, body: this.body(own.body) };
      case "call": {
        const { routine } = own;
        const copy = cached(this.routines, routine, () => ({
          ...routine,
          body: this.body(routine.body),
        }));
        return { ...own, routine: copy };
      }
      case "derivative": {
        if (/(Coarse|Fine)$/.test(own.name)) return own;
        const site: Site = { name: own.name, span: own.span, kind: "derivative" };
        // The evaluator reads `fine` each time, so the trial can decide it.
        return Object.defineProperty({ ...own }, "fine", { get: () => this.strays(site) });
      }
      case "sample":
        return { ...own, body: this.sampling(own) };
      default:
        return own;
    }
  }

  private applying(apply: Apply, site: Site, stray: Value | undefined, mayBeWild = false): Apply {
    const exact = apply.primitive;
    const wild = mayBeWild ? wildValue(exact, this) : undefined;
    if (!stray) return apply;
    const value: Value = (a, b, c) => {
      if (this.strays(site)) return stray(a, b, c);
      return (wild && this.strays(site, true) ? wild : exact.value)(a, b, c);
    };
    const primitive = { ...exact, value };
    this.exact.set(primitive, exact);
    return { ...apply, primitive };
  }

  /** It errs where it scales a coordinate by a size, and where it takes the level's logarithm. */
  private sampling({ name, span, body }: Sample): Body {
    const [filtering, mip] = [
      { name, span, kind: "filtering" },
      { name, span, kind: "mip" },
    ] as const;
    const sizes = new Set<number>();
    const shifted = (own: Apply, site: Site, most: number): Apply =>
      this.applying(
        own,
        site,
        (a, b, c) => own.primitive.value(a, b, c) + most * this.rough(own.to, 0),
      );
    return body.map((own) => {
      if (own.kind !== "apply") return own;
      const { primitive, to, b } = own;
      if (primitive.name === "convert<f32>" && primitive.operands[0] === "i32") sizes.add(to);
      if (primitive.name === "log2") return shifted(own, mip, DETAIL_ERROR);
      return primitive.name === "mul" && sizes.has(b) ? shifted(own, filtering, TEXEL_ERROR) : own;
    });
  }
}

const operands = new Float32Array(2);
const words = new Int32Array(operands.buffer);

/** From -1 up to 1. It passes over the last bits, or one site's error would redraw all that follow. */
function noise(seed: number, a: number, b: number): number {
  operands[0] = a;
  operands[1] = b;
  let bits = Math.imul(seed + 1, 0x9e3779b1);
  for (const word of words) {
    bits = Math.imul(bits ^ (word >> 8) ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  }
  return (bits ^ (bits >>> 16)) / 2 ** 31;
}
