import { SourceError, messageOf } from "../src/text/diagnostic";
import { Lines } from "../src/text/lines";
import type { Span } from "../src/text/span";
import { link } from "./controls";
import { type Child, element } from "./dom";
import { post } from "./host";
import type { Trouble } from "./state";

export function troubleAt(
  text: string,
  { message, span }: { message: string; span: Span },
): Trouble {
  // A stage that was added after the text has no line that the editor could show.
  if (span.start > text.length) return { message: `In the added stage: ${message}` };
  const { line, column } = new Lines(text).locate(span);
  return { message, line, column };
}

export function troubleOf(text: string, error: unknown): Trouble {
  return error instanceof SourceError ? troubleAt(text, error) : { message: messageOf(error) };
}

export function describeTrouble({ message, line, column }: Trouble): Child[] {
  // Every second part lay between backticks.
  const parts = message
    .split(/`([^`]+)`/)
    .map((text, index) => (index % 2 === 1 ? element("span", { class: "code name" }, text) : text));
  return line === undefined ? parts : [lineLink(line, column), ": ", ...parts];
}

export function lineLink(line: number, column = 1): HTMLElement {
  return link(`line ${line}`, () => {
    post({ kind: "reveal", line, column });
  });
}
