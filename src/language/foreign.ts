import { cached } from "../text/cached";
import { blankComments } from "../text/comments";
import { type Diagnostic, hasError } from "../text/diagnostic";
import { Lines } from "../text/lines";
import type { Span } from "../text/span";
import { DRAFT_FORMS, type ForeignForm, MODULE_LET, NAGA_FORMS } from "./foreign-forms";

/** One search in place of many, for the usual text that has none. */
const ANY_CERTAIN_FORM = new RegExp(
  [...DRAFT_FORMS, ...NAGA_FORMS]
    .flatMap(({ pattern, isCertain }) => (isCertain ? pattern.source : []))
    .join("|"),
);

/** A form that the text has, and each place where it does. */
interface Sighting {
  readonly text: string;
  readonly isCertain?: boolean;
  readonly spans: readonly Span[];
}

/**
 * Early drafts of WGSL, and naga's extensions, set off dozens of errors that name no cause. If the
 * text has either, this gives one error for each cause, to be shown in place of those found.
 */
export function foreignErrors(
  file: string,
  text: string,
  found: readonly Diagnostic[],
): Diagnostic[] {
  const isSound = !hasError(found);
  if (isSound && !ANY_CERTAIN_FORM.test(text)) return [];
  const code = blankComments(text);
  const sight = ({ pattern, ...form }: ForeignForm): Sighting => ({
    ...form,
    spans: [...code.matchAll(pattern)].map(({ 0: match, index: start }) => ({
      file,
      start,
      end: start + match.length,
    })),
  });
  const sightings = (forms: readonly ForeignForm[]): Sighting[] =>
    forms.filter(({ isCertain }) => isCertain ?? !isSound).map(sight);
  const isAtFault = faultTest(text, found);
  const culprit = ({ isCertain, spans }: Sighting): Span | undefined =>
    isCertain ? spans[0] : spans.find(isAtFault);

  const lets = { text: MODULE_LET, spans: isSound ? [] : moduleLets(file, code) };
  const drafts = [...sightings(DRAFT_FORMS), lets].filter(({ spans }) => spans.length > 0);
  const [first] = drafts.flatMap((draft) => culprit(draft) ?? []).sort((a, b) => a.start - b.start);
  if (first) {
    const advice = drafts.map((draft) => draft.text).join("; ");
    const message = `This syntax is from before WGSL became a standard. Write ${advice}.`;
    return [{ severity: "error", message, span: first }];
  }
  return sightings(NAGA_FORMS).flatMap((sighting) => {
    const span = culprit(sighting);
    return span ? { severity: "error", message: sighting.text, span } : [];
  });
}

/** A name such as `f64` may be the user's own, so it is blamed only on a line with an error. */
function faultTest(text: string, found: readonly Diagnostic[]): (span: Span) => boolean {
  const errors = found.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return () => false;
  const lines = new Lines(text);
  const faulty = new Set(errors.map(({ span }) => lines.lineAt(span.start)));
  const owned = new Map<string, boolean>();
  const isOwn = (name: string): boolean =>
    cached(
      owned,
      name,
      () =>
        /^\w+$/.test(name) &&
        new RegExp(`\\b(?:fn|struct|alias|const|let|var)\\s+${name}\\b|\\b${name}\\s*:`).test(text),
    );
  return ({ start, end }) => faulty.has(lines.lineAt(start)) && !isOwn(text.slice(start, end));
}

/** None if the braces do not balance, since a stray `}` would put any `let` outside its function. */
function moduleLets(file: string, code: string): Span[] {
  const spans: Span[] = [];
  let depth = 0;
  for (const { 0: token, index: start } of code.matchAll(/[{}]|\blet\b/g)) {
    if (token !== "let") depth += token === "{" ? 1 : -1;
    else if (depth === 0) spans.push({ file, start, end: start + token.length });
  }
  return depth === 0 ? spans : [];
}
