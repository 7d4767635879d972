import type { DebugProtocol } from "@vscode/debugprotocol";
import { nameOf } from "../dialects/paths";
import { type Place, linkedText, placeOf, writtenText } from "../dialects/places";
import type { Source } from "../dialects/source";
import type { Site } from "../ir/sites";
import type { Span } from "../text/span";

/** What the client calls the first line and the first column. */
export interface Origin {
  readonly line: 0 | 1;
  readonly column: 0 | 1;
}

export type ClientRange = Pick<Place, "line" | "column" | "endLine" | "endColumn">;

export function clientSource(file: string): DebugProtocol.Source {
  return { name: nameOf(file), path: file };
}

export function clientRange(place: ClientRange, origin: Origin): ClientRange {
  const [down, along] = [origin.line - 1, origin.column - 1];
  return {
    line: place.line + down,
    column: place.column + along,
    endLine: place.endLine + down,
    endColumn: place.endColumn + along,
  };
}

/** With no end: VS Code would select the statement, and the next key would replace it. */
export function located(
  source: Source,
  span: Span,
  origin: Origin,
): Pick<DebugProtocol.StackFrame, "source" | "line" | "column"> {
  const place = placeOf(source, span);
  const { line, column } = clientRange(place, origin);
  return { source: clientSource(place.file), line, column };
}

/** The name that the user wrote, which linking may have changed. */
export function writtenName(
  source: Source,
  { nameSyntax }: { readonly nameSyntax: { readonly span: Span } },
): string {
  return writtenText(source, nameSyntax.span);
}

/** What the user writes at a site, with the names of the linked text. */
export function linkedAt(source: Source, { span }: Site, text: string): string {
  const { file, start } = placeOf(source, span);
  return linkedText(source, text, file, start);
}

/** Code on one line, and not too long for a message. */
export function quoted(source: Source, span: Span): string {
  return shortened(writtenText(source, span).replace(/\s+/g, " ").trim(), 80);
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}
