import type { Span } from "../../text/span";
import type { Linking } from "../dialect";

/** What a directive says of one entry point. */
export interface PassRule {
  readonly entry: string;
  readonly span: Span;
  readonly setting: "workgroups" | "repeats" | "once";
  readonly counts: readonly number[];
}

/** All that the lines of a shader, and of its includes, have said so far. */
export interface Toy {
  readonly size: { readonly width: number; readonly height: number };
  readonly defines: Map<string, string>;
  /** Those of the defines that have been put in. */
  readonly usedDefines: Set<string>;
  /** For each line, how many of the defines hold there. */
  readonly defineCounts: { readonly span: Span; readonly count: number }[];
  readonly rules: PassRule[];
  readonly data: Map<string, number[]>;
  /** The lines so far, with defines put in: with their comments, and without. */
  readonly lines: { readonly text: string[]; readonly code: string[] };
  /** The characters that defines have put in so far. */
  expansion: number;
  storageCount: number;
  hasStrings: boolean;
}

export const STRING_MAX_LEN = 20;

/** For a shader that has its size written into it, where nobody has asked for one. */
const USUAL_SIZE = { width: 800, height: 450 };

export function newToy({ surroundings: { size = USUAL_SIZE } }: Linking): Toy {
  const defines = { SCREEN_WIDTH: size.width, SCREEN_HEIGHT: size.height, STRING_MAX_LEN };
  return {
    size,
    defines: new Map(Object.entries(defines).map(([name, value]) => [name, String(value)])),
    usedDefines: new Set(),
    defineCounts: [],
    rules: [],
    data: new Map(),
    lines: { text: [], code: [] },
    expansion: 0,
    storageCount: 0,
    hasStrings: false,
  };
}
