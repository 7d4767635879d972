import type { Block, Expression, FunctionDeclaration, Loop, Value } from "../language/program";
import type { Print } from "../prints/print";
import type { Sampler } from "../scene/resources";
import type { Span } from "../text/span";
import type { Builder } from "./builder";
import type { Derivative, Routine, Slot, SlotRange } from "./code";
import type { Place } from "./places";
import type { Shared } from "./shared-memory";
import type { Stepping } from "./sites";
import type { Image } from "./textures/image";

export type Handle = Image | Sampler;

/**
 * What a name stands for: a value's slots, the place of a variable or of a pointer's target, or a
 * texture or sampler.
 */
export type Binding =
  { readonly slots: readonly Slot[] } | { readonly place: Place } | { readonly handle: Handle };

/** What is known of an argument while lowering. A function is lowered anew for each choice of them. */
export type Resource = { readonly handle: Handle } | { readonly shared: Shared };

/** What a print hangs on. One at module scope runs at the start. */
export type Anchor = Expression | Block | "start";

export interface NumberedPrint {
  readonly print: Print;
  readonly index: number;
}

/** The state that all of one lowering shares. */
export interface Lowering {
  readonly builder: Builder;
  readonly bindings: Map<Value, Binding>;
  readonly loops: ReadonlyMap<Loop, number>;
  readonly lent: Set<SlotRange>;
  readonly derivatives: Derivative[];
  readonly routineFor: (
    declaration: FunctionDeclaration,
    resources?: readonly (Resource | undefined)[],
    call?: Span,
  ) => Routine;
  /** Set if the code is to be observed, even with no prints. */
  readonly observed?: ReadonlyMap<Anchor, readonly NumberedPrint[]>;
  /** Set if the code is to be traced. */
  readonly stepping?: Stepping;
}
