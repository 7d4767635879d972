import { Lines } from "../text/lines";
import type { LinkRequest } from "./link";
import type { Run } from "./mapped";
import { type Source, ownText, readSource } from "./source";

/** A linked text and its map as plain data, for a page that shows places but must not link. */
export interface PortableLink {
  readonly text: string;
  readonly runs: readonly Run[];
  readonly files: readonly { readonly file: string; readonly text: string }[];
  readonly renamed: readonly (readonly [string, string])[];
}

export function toPortable(source: Source): PortableLink | undefined {
  const { link } = source;
  if (!link) return undefined;
  const files = link.files.map(({ file, text }) => ({ file, text }));
  return { text: ownText(source), runs: link.runs, files, renamed: [...link.renamed] };
}

/** It serves `placeOf`, `writtenText` and their kin, but cannot respell an expression. */
export function fromPortable({ file, text }: LinkRequest, linked?: PortableLink): Source {
  if (!linked) return readSource(file, text);
  const link = {
    files: linked.files.map((own) => ({ ...own, lines: new Lines(own.text) })),
    runs: linked.runs,
    renamed: new Map(linked.renamed),
    diagnostics: [],
    conditions: [],
    notes: [],
    respell: (expression: string) => expression,
  };
  return { ...readSource(file, linked.text), link };
}
