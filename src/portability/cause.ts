import type { Hazard } from "../scene/results";
import type { Span } from "../text/span";

/** How an error that WGSL permits comes to be seen. */
export type Amplifier =
  /** Only the last digits of a large number are kept. */
  | "hash"
  /** Each pass of a loop makes it greater. */
  | "iteration"
  /** Nearly equal numbers are subtracted. */
  | "cancellation"
  /** A comparison, or a step such as `floor`, could go either way. */
  | "knife-edge"
  /** It is multiplied up, as by a large factor or a high power. */
  | "steep"
  /** A result that is in range is reached by way of one that is not. */
  | "inner-overflow"
  | "filtering"
  | "mip"
  /** A derivative may be coarse or fine. */
  | "derivative";

/** What the error came from. Interpolating a fragment's inputs has no place in the text. */
export interface ErrorSource {
  readonly name: string;
  readonly span?: Span;
}

/** Why two GPUs may give a pixel different colours. A cause with a span is the text's own. */
export type Cause =
  | { readonly kind: Amplifier; readonly span: Span; readonly source: ErrorSource }
  | { readonly kind: "hazard"; readonly span: Span; readonly hazard: Hazard }
  /** A triangle's edge, two surfaces at one depth, or invocations that store the same texel. */
  | { readonly kind: "edge" | "depth" | "race"; readonly span?: undefined };
