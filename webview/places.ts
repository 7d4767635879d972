import { nameOf } from "../src/dialects/paths";
import { locationOf } from "../src/dialects/places";
import { fromPortable } from "../src/dialects/portable";
import type { Source } from "../src/dialects/source";
import type { Job } from "../src/protocol/panel";
import type { Location } from "../src/text/lines";
import type { Span } from "../src/text/span";

/** A line of one of the shader's files. */
export interface Line {
  readonly file?: string;
  readonly line: number;
  readonly column?: number;
  /** Set if the file is not the shader's own. */
  readonly isElsewhere?: boolean;
}

const sources = new WeakMap<Job, Source>();

/** The job's text without any stage that was added, for src/dialects/places.ts. */
export function sourceOf(job: Job): Source {
  const source = sources.get(job) ?? fromPortable(job.request, job.linked);
  sources.set(job, source);
  return source;
}

/** A stage that was added after the text has no line that the editor could show. */
export function placeIn(job: Job, span: Span): (Location & Line) | undefined {
  const source = sourceOf(job);
  if (span.start > source.text.length) return undefined;
  const place = locationOf(source, span);
  return { ...place, isElsewhere: place.file !== source.file };
}

export function lineText({ file, line, isElsewhere }: Line): string {
  return isElsewhere && file ? `${nameOf(file)}:${line}` : `line ${line}`;
}
