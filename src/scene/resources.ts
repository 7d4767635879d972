import type { LoadedFile } from "../assets/file";
import type { TexelFormatName } from "../assets/texel-formats";
import type { ScalarKind } from "../ops/primitive";
import type { Access, TextureType, Type } from "../ops/types";
import type { Binding, Extent } from "./scene";

/** An array in a storage buffer. It can be long, so it is filled by a rule and is not an input. */
export interface Table {
  /** Its path in the source. */
  readonly name: string;
  readonly variable: string;
  readonly element: Type;
  /** In bytes: where it starts in the variable, and from one element to the next. */
  readonly offset: number;
  readonly stride: number;
  /** `pixels` is one element for each pixel of the picture. */
  readonly length: number | "pixels";
  readonly fill: Fill;
  /** Single scalars that settings have fixed, each at a byte offset in the variable. */
  readonly patches: readonly Patch[];
}

export type Fill =
  | { readonly kind: "zeros" | "ramp" }
  | { readonly kind: "random"; readonly seed: number }
  /** What suits each member's type and name. */
  | { readonly kind: "guess" }
  /** Laid out as the table is. Zeros follow, if the table is longer. */
  | { readonly kind: "bytes"; readonly bytes: Uint8Array };

export interface Patch {
  readonly offset: number;
  readonly scalar: ScalarKind;
  readonly word: number;
}

export interface Texture {
  readonly name: string;
  readonly type: TextureType;
  readonly binding: Binding;
  /** As its view has it. An external or multisampled texture is `2d`. */
  readonly dimension: GPUTextureViewDimension;
  readonly format: TexelFormatName;
  /** Set for a storage texture. */
  readonly access?: Access;
  /** Every sample of a texel holds the same value. */
  readonly samples: 1 | 4;
  /** The third is the depth of a 3D texture, and otherwise the layers, six for each cube. */
  readonly size: readonly [Extent, Extent, number];
  readonly hasMips: boolean;
  readonly content: "pattern" | "zeros" | LoadedFile;
  /** The storage texture that is copied into it before each dispatch. */
  readonly copyOf?: string;
}

export function isWritten({ access }: Pick<Texture, "access">): boolean {
  return access === "write" || access === "read_write";
}

export interface Sampler {
  readonly name: string;
  readonly binding: Binding;
  /** Between texels, and between mip levels too unless `mipFilter` says. */
  readonly filter: "linear" | "nearest";
  readonly mipFilter?: "linear" | "nearest";
  readonly wrap: GPUAddressMode;
  /** Set for a `sampler_comparison`. */
  readonly compare?: GPUCompareFunction;
}
