import { writtenNames } from "../src/dialects/places";
import type { Job } from "../src/protocol/panel";
import { SourceError, messageOf } from "../src/text/diagnostic";
import type { Span } from "../src/text/span";
import { link } from "./controls";
import { type Child, element } from "./dom";
import { post } from "./host";
import { type Line, lineText, placeIn, sourceOf } from "./places";
import type { Trouble } from "./state";

export function troubleAt(job: Job, said: { message: string; span: Span }): Trouble {
  const [message, place] = [writtenNames(sourceOf(job), said.message), placeIn(job, said.span)];
  return place ? { message, ...place } : { message: `In the added stage: ${message}` };
}

export function troubleOf(job: Job, error: unknown): Trouble {
  return error instanceof SourceError ? troubleAt(job, error) : { message: messageOf(error) };
}

export function describeTrouble({ message, line, ...place }: Trouble): Child[] {
  // Every second part lay between backticks.
  const parts = message
    .split(/`([^`]+)`/)
    .map((text, index) => (index % 2 === 1 ? element("span", { class: "code name" }, text) : text));
  return line === undefined ? parts : [lineLink({ ...place, line }), ": ", ...parts];
}

export function lineLink(place: Line): HTMLElement {
  const { file, line, column = 1 } = place;
  return link(lineText(place), () => {
    post({ kind: "reveal", file, line, column });
  });
}
