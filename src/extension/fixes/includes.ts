import { readSource } from "../../dialects/source";
import { blankComments } from "../../text/comments";

const MOST_OFFERED = 3;
const TOKEN =
  /[{}]|\b(?:fn|struct|alias|const|override|var(?:\s*<[^>]*>)?)\s*(?<![\w])([\p{XID_Start}_]\p{XID_Continue}*)/gu;

/**
 * The paths of the files that declare the name, best first. One that declares any name that the
 * shader has already is left out, since including it would only trade one error for another.
 */
export function planIncludes(
  text: string,
  name: string,
  nearby: readonly { readonly path: string; readonly text: string }[],
): string[] {
  const taken = declaredIn(text);
  const rank = (file: (typeof nearby)[number]): number =>
    file.path.split("/").length + (/@(vertex|fragment|compute)\b/.test(file.text) ? 100 : 0);
  return nearby
    .filter((file) => {
      const names = file.text.includes(name) ? [...declaredIn(file.text)] : [];
      return names.includes(name) && !names.some((own) => taken.has(own));
    })
    .sort((a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path))
    .slice(0, MOST_OFFERED)
    .map(({ path }) => path);
}

/** Undefined if a comment cannot hold the path, as when it has a line break or another annotation. */
export function includeLine(path: string): string | undefined {
  const line = `// @include "${path}"\n`;
  const [annotation] = readSource("", line).annotations;
  return annotation?.argument.text === `"${path}"` && !path.includes('"') ? line : undefined;
}

/** By its words alone, since a prelude seldom compiles by itself. */
function declaredIn(text: string): Set<string> {
  const names = new Set<string>();
  let depth = 0;
  for (const [token, name] of blankComments(text).matchAll(TOKEN)) {
    if (!name) depth += token === "{" ? 1 : -1;
    else if (depth === 0) names.add(name);
  }
  return names;
}
