// The public API. This file is shipped as it stands, so it imports nothing.

/**
 * Reads a WGSL shader. A fault in the text does not throw here: it is among the `diagnostics`.
 * The type arguments are the caller's word, and every read and write is checked all the same.
 */
export function loadShader<Uniforms = Values, Overrides = Values, Storage = Values>(
  text: string,
  options?: ShaderOptions,
): Shader<Uniforms, Overrides, Storage>;

/** What the VS Code extension's `activate` returns. */
export interface WgslLens {
  readonly loadShader: typeof loadShader;
}

export interface ShaderOptions {
  /** The name that diagnostics give. Nothing is read from it. The default is `shader.wgsl`. */
  readonly file?: string;
  /** The entry point to run. The default is the first that suits each call. */
  readonly entry?: string;
  /** The picture's width and height. The default is 512 by 512. */
  readonly size?: readonly [width: number, height: number];
  /** Each acts as `// @set NAME = VALUE`, and outranks those in the text. */
  readonly settings?: Readonly<Record<string, string | number | boolean>>;
  /** Each acts as `// @define NAME = VALUE`, and outranks those in the text. */
  readonly defines?: Readonly<Record<string, string | number | boolean>>;
  /**
   * The files that the shader includes, imports or names in a setting, by their paths from its
   * folder. One that it includes or imports may be a string.
   */
  readonly files?: Readonly<Record<string, Uint8Array | string>>;
  /** The passes after which a loop is stopped. The default is 65,536. */
  readonly loopLimit?: number;
}

/** Values by name, where the caller has given no type. Only the shader's text knows their shapes. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `unknown` would forbid `u.lights[1]`.
export type Values = Record<string, any>;

export interface Shader<Uniforms = Values, Overrides = Values, Storage = Values> {
  /** Every `var<uniform>` and `var<immediate>`, to read and assign at any depth. */
  readonly uniforms: Uniforms;
  readonly overrides: Overrides;
  /** What each `var<storage>` holds before a frame. */
  readonly storage: Storage;
  readonly entryPoints: readonly EntryPoint[];
  readonly diagnostics: readonly Diagnostic[];
  /** Each buffer in source order, with a copy of what it holds now. */
  buffers(): ShaderBuffer[];
  /** Draws the picture on the CPU. */
  render(): Promise<Picture>;
  /** Takes one value at every pixel, on the CPU. */
  renderValue(value: ValueChoice): Promise<ValuePicture>;
  /** Runs the `@print` annotations on the CPU, for one pixel, vertex or invocation. */
  print(subject: Subject): Promise<Printout>;
  /** Runs one frame on the CPU, for what it leaves in the storage buffers. */
  run(): Promise<Run<Storage>>;
}

export interface EntryPoint {
  readonly name: string;
  readonly stage: "vertex" | "fragment" | "compute";
}

/** Lines and columns count from 1. */
export interface Diagnostic {
  readonly severity: "error" | "warning" | "info";
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly message: string;
}

export interface ShaderBuffer {
  readonly name: string;
  readonly space: "uniform" | "storage";
  readonly group: number;
  readonly binding: number;
  /** Ready for `queue.writeBuffer`. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The variable, and then its members at any depth. */
  readonly layout: readonly Member[];
}

/** All figures are in bytes. */
export interface Member {
  readonly name: string;
  readonly type: string;
  readonly offset: number;
  readonly size: number;
  /** What is unused between its end and whatever comes next. */
  readonly padding: number;
  /** From one of an array's elements, or of a matrix's columns, to the next. */
  readonly stride?: number;
}

export type Subject =
  | { readonly pixel: readonly [x: number, y: number] }
  | { readonly vertex: number; readonly instance?: number }
  | { readonly invocation: readonly [x: number, y: number, z: number] };

export interface Result {
  /** The entry point that ran. */
  readonly entry: string;
  /** What this result rests on that nobody set. */
  readonly guessed: readonly string[];
  /** The shader's own, and what running it found, such as a loop that was stopped. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface Picture extends Result {
  readonly width: number;
  readonly height: number;
  /** Unclamped RGBA, row by row from the top, with zeros where nothing was drawn. */
  readonly pixels: Float32Array;
}

/** It acts as a `// @print EXPRESSION` at the end of its line. */
export interface ValueChoice {
  readonly line: number;
  /** The default is the value that the line itself gives. */
  readonly expression?: string;
  /** A file that the shader includes or imports. The default is the shader's own. */
  readonly file?: string;
  /** Which time that control passes it, counted from 1. The default is `"last"`. */
  readonly pass?: "first" | "last" | number;
  /** A scalar or vector within a larger value, such as `"[1]"` or `".color"`. */
  readonly part?: string;
}

export interface ValuePicture extends Result {
  readonly width: number;
  readonly height: number;
  readonly expression: string;
  readonly type: string;
  /** How many components the value has. */
  readonly size: number;
  /** Row by row, with zeros where there is no value. An f16 is held as an f32, and a bool as 0 or 1. */
  readonly values: Float32Array | Int32Array | Uint32Array;
  /** How often each pixel passed it, or -1 where nothing was drawn. */
  readonly passes: Int32Array;
  readonly statistics: Statistics;
}

/** Over every pixel, and exact. */
export interface Statistics {
  readonly pixels: number;
  readonly drawn: number;
  /** How many pixels have a value. */
  readonly reached: number;
  readonly mostPasses: number;
  readonly components: readonly {
    readonly nan: number;
    readonly positiveInfinity: number;
    readonly negativeInfinity: number;
    /** Of the other values. Null if there are none. */
    readonly finite: FiniteStatistics | null;
  }[];
}

export interface FiniteStatistics {
  readonly count: number;
  readonly minimum: number;
  readonly maximum: number;
  /** The x and y of the first pixel that has it. */
  readonly minimumAt: readonly number[];
  readonly maximumAt: readonly number[];
  readonly mean: number;
  /** A value is in bin `floor((value - start) / step)`, or else in the last. */
  readonly histogram: {
    readonly start: number;
    readonly step: number;
    readonly counts: readonly number[];
  };
}

export interface Run<Storage = Values> extends Result {
  /** Named as in the shader's `storage`, which the run has not changed. */
  readonly storage: Storage;
}

export interface Printout extends Result {
  /** Null if nothing shows at the pixel, and for a vertex or an invocation. */
  readonly color: readonly number[] | null;
  /** In source order. */
  readonly prints: readonly Print[];
  /** In the order that they happened. */
  readonly hazards: readonly Hazard[];
}

export interface Print {
  readonly file: string;
  readonly line: number;
  readonly expression: string;
  readonly type: string;
  /** One value for each time that control passed the print. */
  readonly hits: readonly Value[];
  /** How many later hits did not fit. */
  readonly dropped?: number;
}

export interface Hazard {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly kind: "assert" | "domain" | "divide-by-zero" | "overflow" | "index" | "loop-limit";
  readonly operands: readonly Value[];
}

/** A vector or an array is an array, a matrix an array of columns, and a struct an object. */
export type Value = number | boolean | Value[] | { [member: string]: Value };
