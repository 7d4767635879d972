import type { HazardKind } from "../ops/builtins/row";
import type { Primitive, ScalarKind } from "../ops/primitive";
import type { Type } from "../ops/types";
import type { Sampler, Texture } from "../scene/resources";
import type { LoopIndex } from "../scene/results";
import type { Span } from "../text/span";

/**
 * The address of one scalar. WGSL has no recursion, so every value has a fixed slot. Only `assign`
 * and `store` write a variable. Any other slot has one writer, which runs before its every reader.
 */
export type Slot = number;

export interface SlotRange {
  readonly start: Slot;
  readonly count: number;
}

/** The slot `base` plus the value of `offset`, which is in range and a multiple of `stride`. */
export interface Address {
  readonly base: Slot;
  readonly offset: Slot;
  readonly stride: number;
  readonly scalar: ScalarKind;
  /** The variable that it lies in. Unknown through a pointer parameter: see `Code.lent`. */
  readonly within?: SlotRange;
}

export interface Operand {
  readonly type: Type;
  readonly slots: readonly Slot[];
}

/** The operator or builtin of the source that an instruction is a step of. */
export interface Origin {
  readonly name: string;
  readonly span: Span;
}

export type Instruction =
  | {
      readonly kind: "apply";
      readonly to: Slot;
      readonly primitive: Primitive;
      readonly a: Slot;
      readonly b: Slot;
      readonly c: Slot;
      readonly origin?: Origin;
    }
  | { readonly kind: "copy" | "assign"; readonly to: Slot; readonly from: Slot }
  | { readonly kind: "load"; readonly to: Slot; readonly address: Address }
  | { readonly kind: "store"; readonly from: Slot; readonly address: Address }
  | {
      readonly kind: "if";
      readonly condition: Slot;
      readonly then: Body;
      readonly otherwise: Body;
      /** Of the condition, where the source has an `if` statement. */
      readonly span?: Span;
    }
  /** `exit` jumps to the end of its block. `break`, `continue` and `return` are all exits. */
  | { readonly kind: "block"; readonly label: number; readonly body: Body }
  | { readonly kind: "exit"; readonly label: number }
  /** Repeats until an exit. */
  | { readonly kind: "loop"; readonly loop: LoopIndex; readonly body: Body }
  /** Counts a pass, and exits if the loop has made too many. */
  | {
      readonly kind: "guard";
      readonly loop: LoopIndex;
      readonly label: number;
      readonly span: Span;
    }
  | { readonly kind: "call"; readonly routine: Routine; readonly span: Span }
  | { readonly kind: "discard" }
  /** Waits until every invocation of the workgroup has come to a barrier, or has ended. */
  | { readonly kind: "barrier"; readonly span: Span }
  | Derivative
  | Access
  | Sample
  | Observation;

/** Words of 32 bits that invocations share. Instructions name one by its place in `Code.memories`. */
export type Memory = { readonly name: string; readonly span: Span } & (
  | { readonly kind: "storage" }
  /** Zeroed as each workgroup starts. */
  | { readonly kind: "workgroup"; readonly words: number }
  /**
   * Four words to a texel: the bits of its RGBA as a shader sees it, whatever the format. Texels
   * run row by row, then layer by layer, then level by level.
   */
  | { readonly kind: "texture"; readonly texture: Texture }
);

/**
 * The lowering keeps every address in range. Lanes take their turns from 0 to 3, and a helper or
 * discarded lane reads but never changes a word.
 */
export type Access = { readonly memory: number } &
  /** The word at `base` plus the value of `offset`. All three slots are u32. */
  (
    | ({ readonly kind: "read"; readonly to: Slot } & WordAddress)
    | ({ readonly kind: "write"; readonly from: Slot } & WordAddress)
    /** `to` gets the old word. It, `from` and `expected` are all i32 or all u32. */
    | ({
        readonly kind: "atomic";
        readonly operation: AtomicOperation;
        readonly to: Slot;
        readonly from: Slot;
        /** Only with `exchange`, which then happens only if the old word is this. */
        readonly expected?: Slot;
      } & WordAddress)
    /** The four words from four times the value of `texel`. All five slots are u32. */
    | {
        readonly kind: "fetch";
        readonly texel: Slot;
        readonly into: readonly Slot[];
        /** The column and any row that `texel` was worked out from, for those that bound it. */
        readonly place: readonly Slot[];
      }
    /** The words have been rounded to the texture's format already. */
    | { readonly kind: "put"; readonly texel: Slot; readonly words: readonly Slot[] }
  );

export interface WordAddress {
  readonly base: number;
  readonly offset: Slot;
}

export type AtomicOperation = "add" | "sub" | "max" | "min" | "and" | "or" | "xor" | "exchange";

/**
 * A texture builtin that takes a sampler. To run it, run `body`, which writes `results` and no other
 * slot that is read outside it, and has no exit, loop or call. The rest is for those that bound or
 * trace it as a unit.
 */
export interface Sample {
  readonly kind: "sample";
  readonly name: string;
  readonly span: Span;
  readonly memory: number;
  readonly sampler: Sampler;
  readonly coordinates: readonly Slot[];
  /** Those of its other arguments that it has. */
  readonly options: Readonly<Partial<Record<SampleOption, readonly Slot[]>>>;
  readonly results: readonly Slot[];
  readonly body: Body;
}

export type SampleOption =
  "component" | "layer" | "level" | "bias" | "ddx" | "ddy" | "reference" | "offset";

export interface Derivative {
  readonly kind: "derivative";
  readonly to: Slot;
  readonly from: Slot;
  readonly axis: "x" | "y";
  readonly fine: boolean;
  /** The builtin that it came from. */
  readonly name: string;
  readonly span: Span;
}

/** These change nothing, and are only in code that was lowered to be observed. */
export type Observation =
  /** Only in code that is traced. It is a place in `Stepping.sites`. */
  | { readonly kind: "site"; readonly site: number }
  | { readonly kind: "print"; readonly print: number; readonly slots: readonly Slot[] }
  /** What runs between a mute of 1 and one of -1 is a print's own work, and is not reported. */
  | { readonly kind: "mute"; readonly by: 1 | -1 }
  /** A `clamp` or `saturate`, with each component's value and then its two limits. */
  | {
      readonly kind: "clamp";
      readonly components: readonly (readonly [Slot, Slot, Slot])[];
      readonly span: Span;
    }
  | {
      readonly kind: "check";
      readonly hazard: HazardKind;
      /** The hazard has happened if any of these is true. */
      readonly conditions: readonly Slot[];
      readonly operands: readonly Operand[];
      readonly results: readonly Slot[];
      readonly span: Span;
    };

export type InstructionOf<Kind extends Instruction["kind"]> = Extract<Instruction, { kind: Kind }>;

export type Body = readonly Instruction[];

/** A function has one for each choice of textures, samplers and memories that it is passed. */
export interface Routine {
  readonly name: string;
  readonly parameters: readonly (readonly Slot[])[];
  readonly result: readonly Slot[];
  readonly body: Body;
}

/** One entry point and all that it calls. It follows from the scene, and holds for any moment. */
export interface Code {
  readonly scalars: readonly ScalarKind[];
  readonly constants: ReadonlyMap<Slot, number>;
  /**
   * The first slot of each uniform, immediate and override, and of the sizes of each texture and
   * storage buffer. These are the same in every lane, and no instruction writes them.
   */
  readonly inputs: ReadonlyMap<string, Slot>;
  readonly memories: readonly Memory[];
  /** The variables that are passed to functions by pointer. */
  readonly lent: readonly SlotRange[];
  readonly parameters: readonly Slot[];
  readonly result: readonly Slot[];
  readonly body: Body;
  readonly labelCount: number;
  readonly loopCount: number;
  readonly derivatives: readonly Derivative[];
}
