import { SourceError, messageOf } from "../src/text/diagnostic";
import { Lines } from "../src/text/lines";
import type { Span } from "../src/text/span";
import { link } from "./controls";
import type { Child } from "./dom";
import { post } from "./host";
import type { Trouble } from "./state";

export function troubleAt(
  text: string,
  { message, span }: { message: string; span: Span },
): Trouble {
  const { line, column } = new Lines(text).locate(span);
  return { message, line, column };
}

export function troubleOf(text: string, error: unknown): Trouble {
  return error instanceof SourceError ? troubleAt(text, error) : { message: messageOf(error) };
}

export function describeTrouble({ message, line, column }: Trouble): Child[] {
  return line === undefined ? [message] : [lineLink(line, column), ": ", message];
}

export function lineLink(line: number, column = 1): HTMLElement {
  return link(`line ${line}`, () => {
    post({ kind: "reveal", line, column });
  });
}
