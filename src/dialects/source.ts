import { blankComments } from "../text/comments";
import type { Diagnostic } from "../text/diagnostic";
import { Lines } from "../text/lines";
import type { Span } from "../text/span";
import { type Annotation, readAnnotations } from "./annotations";
import type { Run } from "./mapped";

/** One plain WGSL text, with its annotations. places.ts says where each part was written. */
export interface Source {
  /** The shader's own file. */
  readonly file: string;
  readonly text: string;
  /** The text with spaces in place of its comments. */
  readonly code: string;
  /** Those of `text`, which are a file's only if there is no `link`. */
  readonly lines: Lines;
  readonly annotations: readonly Annotation[];
  /** Absent if the text is the file as it stands. */
  readonly link?: Link;
  /** Set if a stage was added after the user's text. `owner` answers for all that is in it. */
  readonly appendix?: { readonly start: number; readonly owner: Span };
}

/** How a text was made from files. */
export interface Link {
  /** The name of the dialect of the shader's own file, if it has one. */
  readonly dialect?: string;
  /** The shader's own is first. */
  readonly files: readonly WrittenFile[];
  readonly runs: readonly Run[];
  /** After an error here, the text is not fit to compile. */
  readonly diagnostics: readonly Diagnostic[];
  readonly conditions: readonly Condition[];
  readonly notes: readonly string[];
  /** Each name that was made up to keep two declarations apart, and the one that was written. */
  readonly renamed: ReadonlyMap<string, string>;
  /** An expression that is written at a file's offset, with the names of the linked text. */
  readonly respell: (expression: string, file: string, offset: number) => string;
}

/** A file as the user has it. */
export interface WrittenFile {
  readonly file: string;
  readonly text: string;
  readonly lines: Lines;
}

/** A name that decides which text is in the shader. */
export interface Condition {
  readonly name: string;
  readonly holds: boolean;
  /** Whether something gave it a value. */
  readonly isDefined: boolean;
  /** Whether that was only a dialect's guess at what the host defines. */
  readonly isAssumed: boolean;
  /** Set if the text needs more of it than whether it holds. */
  readonly value?: string;
}

/** A text as it stands. link.ts makes a source of a shader that may need other files. */
export function readSource(file: string, given: string): Source {
  const text = withoutMark(given);
  const [code, lines] = [blankComments(text), new Lines(text)];
  return { file, text, code, lines, annotations: readAnnotations(file, text, code, lines) };
}

/** No WGSL parser takes a byte-order mark. A space in its place keeps every offset. */
export function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, " ");
}

/** The user's text keeps its offsets, and nothing in what is added is an annotation. */
export function withAppendix(source: Source, added: string, owner: Span): Source {
  const text = `${source.text}\n${added}\n`;
  const appendix = source.appendix ?? { start: source.text.length, owner };
  return { ...source, text, code: blankComments(text), lines: new Lines(text), appendix };
}

/** The linked text, without any stage that was added. */
export function ownText({ text, appendix }: Source): string {
  return text.slice(0, appendix?.start);
}

/** The span, or else the one that answers for the added stage that it is in. */
export function ownSpan({ appendix }: Source, span: Span): Span {
  return appendix && span.start > appendix.start ? appendix.owner : span;
}
