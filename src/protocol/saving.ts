/** What the panel can save of what it shows. */
export type Saveable = "picture" | "value" | "proof";

export const SAVEABLES: readonly Saveable[] = ["picture", "value", "proof"];

/** The same thing in each format that it has. The name that the user gives decides which is written. */
export interface Offer {
  /** Follows the shader's name in that of the file. It may be the user's text. */
  readonly suffix?: string;
  /** The first is the usual one. */
  readonly formats: readonly {
    readonly extension: "png" | "npy" | "json";
    readonly bytes: Uint8Array;
  }[];
  /** What the file itself cannot say, such as that a loop was stopped. */
  readonly caveats: readonly string[];
}

/** The host asks, for a command or once the user has chosen, and the panel answers. */
export interface SaveRequest {
  readonly kind: "save";
  readonly what: Saveable;
}

export type SaveMessage =
  | { readonly kind: "chooseSave"; readonly among: readonly Saveable[] }
  | { readonly kind: "offer"; readonly uri: string; readonly what: Saveable; readonly offer: Offer }
  | { readonly kind: "cannotSave"; readonly reason: string };
