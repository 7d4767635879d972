/**
 * How to add a dialect: write a `Dialect`, and give it a row in DIALECTS in table.ts. It turns each
 * file into WGSL or WESL by edits, and the core then does the rest in this order: `@if` conditions,
 * template values, imports, and joining the files with a position map.
 *
 * To say where modules are kept, write a `ModuleFinder` and give it a row in FINDERS there.
 */
import type { Diagnostic } from "../text/diagnostic";
import type { Edit } from "../text/edits";
import type { Span } from "../text/span";
import type { Reader, Surroundings } from "./reader";

/** A file as it was written. Every span and edit of a dialect's is in its own offsets. */
export interface GivenFile {
  /** Its path, for paths.ts and the reader, and the `file` of a span in it. */
  readonly file: string;
  readonly text: string;
  /** The text with spaces in place of its comments. */
  readonly code: string;
}

/** One object for the whole of one link, so it can key whatever a dialect must remember. */
export interface Linking {
  readonly root: GivenFile;
  readonly reader: Reader;
  readonly surroundings: Surroundings;
  /** What settings, `@define`, the panel and flags gave. A dialect may add those that are absent. */
  readonly defines: Map<string, string>;
  /** Whether a name is defined as anything but `false`. Asking gives it a checkbox in the panel. */
  condition(name: string): boolean;
  /** What a name is defined as. Asking gives it a field in the panel. */
  value(name: string): string | undefined;
  /** Defines a name as its host most likely would, unless it is defined. It is shown as a guess. */
  assume(name: string, value: string): void;
  /** Says something in the preview and on the command line, such as that stand-ins are used. */
  note(message: string): void;
  /** After an error here nothing is compiled, so that one cause gives one message. */
  report(diagnostic: Diagnostic): void;
  /**
   * Translates another file at once, in the includer's dialect, and shares every name with it.
   * A file comes in once. One that is missing, or a cycle, is reported at `span`.
   */
  include(path: string, span: Span): void;
}

export interface Dialect {
  readonly name: string;
  /** The first row that says yes has the file. It is asked at each keystroke, so be quick. */
  recognises(file: GivenFile, linking: Linking): boolean;
  translate(file: GivenFile, linking: Linking): Translation;
  /** Translates an expression that is in no file, such as a watch, as if it stood at this offset. */
  respell?(expression: string, file: string, offset: number, linking: Linking): string;
  /** Whether its conditions, by what is defined so far, leave out a `@define` or an `@include` here. */
  leavesOut?(file: GivenFile, linking: Linking, offset: number): boolean;
}

export interface Translation {
  /**
   * They leave WGSL, or WESL whose imports may stand anywhere at module scope. The core puts back
   * the line breaks of what they replace. An edit to "" takes text out of the shader, and its
   * annotations too. New text is shown as what it replaced, or as its `owner` if it has one.
   */
  readonly edits: readonly Edit[];
  /** Declarations that share the file's names. A `// @set` in them counts, below the user's own. */
  readonly generated?: string;
  /** The files of modules that its imports name, such as `{ "assets::a": path }`. */
  readonly modules?: Readonly<Record<string, string>>;
}

export interface ModuleFinder {
  /**
   * `path` is a module's, as in `["bevy_pbr", "forward_io"]`. A `package::` or `super::` in a module
   * of `bevy_pbr` has been made `bevy_pbr::…`. The first row that answers has it. `importer` is the
   * path of the file that asks.
   */
  find(path: readonly string[], linking: Linking, importer: string): FoundModule | undefined;
  /** What to do about a module that no row found, if this row knows best. A sentence. */
  advice?(path: readonly string[], linking: Linking): string | undefined;
}

export interface FoundModule {
  /** A file's path. With `text` it is only a name, which no other module has. */
  readonly file: string;
  /** Set for text that is in no file. Whatever happens in it is shown at the import. */
  readonly text?: string;
  /** What to do if an import names something that it lacks, which `{name}` stands for. */
  readonly advice?: string;
}
