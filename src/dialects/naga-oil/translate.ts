import { SourceError } from "../../text/diagnostic";
import { type Edit, blanked } from "../../text/edits";
import { lastFrom } from "../../text/lists";
import type { Span } from "../../text/span";
import { leniency } from "../bevy/leniency";
import type { GivenFile, Linking, Translation } from "../dialect";
import { isOwnName } from "../templates";
import { findAsset, findPasted, moduleNameOf } from "./asset-paths";
import { skippedSpans } from "./branches";
import { type Directive, readDirectives } from "./directives";
import { type Imported, readImport } from "./imports";
import type { ShaderDefs } from "./shader-defs";

const SUBSTITUTION = /#[ \t]*(?:\{(\p{XID_Continue}+)\}|(\p{XID_Continue}+))/gu;
/** A name in capitals with no `#`, which is how C would use a `#define`. */
const UNMARKED = /\b[A-Z](?<!(?:[.#]|#\{|::)\s*.)[A-Z\d_]*\b/g;
const QUOTED_MODULE = /"([^"\n]+)"(?=::)/g;

/** Turns one file into WESL. Throws a SourceError at the first fault. */
export function translate(given: GivenFile, linking: Linking, defs: ShaderDefs): Translation {
  const directives = readDirectives(given);
  refuseIncludeGuard(given.code, directives);
  const skipped = skippedSpans(directives, defs);
  const live = directives.filter(
    ({ span }) => span.end > (lastFrom(skipped, span.start)?.end ?? 0),
  );
  const removed = [...skipped, ...live.map(({ span }) => span)].sort((a, b) => a.start - b.start);
  const code = blanked(given.code, removed);
  const matches = (pattern: RegExp): { match: RegExpExecArray; span: Span }[] =>
    [...code.matchAll(pattern)].map((match) => ({
      match,
      span: { file: given.file, start: match.index, end: match.index + match[0].length },
    }));
  const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text });

  if (given.file !== linking.root.file) refuseDefines(live);
  for (const { match, span } of matches(UNMARKED)) {
    const [name] = match;
    const isImported = (own: Directive): boolean =>
      own.keyword === "import" && own.argument.includes(name);
    if (!defs.isOnlyOwn(name) || isOwnName(code, name) || live.some(isImported)) continue;
    const advice = `Write that here, or \`// @define ${name} = VALUE\` in place of its \`#define\`.`;
    throw new SourceError(`naga_oil puts in a def only for \`#{${name}}\`. ${advice}`, span);
  }
  for (const { span } of matches(/\boverride\s+fn\b/g)) {
    const advice = "Give the function a name of its own, and call that.";
    throw new SourceError(`naga_oil's \`override fn\` is not supported. ${advice}`, span);
  }

  const modules: Record<string, string> = {};
  const assetModule = (path: string, span: Span): string => {
    const file = findAsset(path, given.file, linking);
    const advice = "Its path must start from the `assets` folder.";
    if (!file) throw new SourceError(`There is no file "${path}" to import. ${advice}`, span);
    modules[moduleNameOf(file)] = file;
    return moduleNameOf(file);
  };

  const importEdit = ({ path, name, span }: Imported, { start }: Span): Edit[] => {
    const [first = "", ...rest] = path;
    // A bare name already is its module's whole path, and so is a file's with no `as`.
    if (rest.length === 0 && first === name) {
      const isModule = name.startsWith('"') || code.includes(`${name}::`);
      const pasted = !isModule && findPasted(name, given.file, linking);
      if (pasted) linking.include(pasted, span);
      return [];
    }
    const head = first.startsWith('"') ? assetModule(first.slice(1, -1), span) : first;
    const text = `import ${[head, ...rest].join("::")} as ${name};`;
    return [{ start, end: start, text, owner: span }];
  };

  const edits = [
    ...leniency({ file: given.file, code }, linking),
    ...live.flatMap((directive) =>
      directive.keyword === "import"
        ? readImport(directive).flatMap((imported) => importEdit(imported, directive.span))
        : [],
    ),
    ...removed.map((span) => replace(span, "")),
    ...matches(/\bvirtual(?=\s+fn\b)/g).map(({ span }) => replace(span, "")),
    ...matches(QUOTED_MODULE).map(({ match, span }) =>
      replace(span, assetModule(match[1] ?? "", span)),
    ),
    ...matches(SUBSTITUTION).flatMap(({ match: [, braced, bare = ""], span }) => {
      if (!braced && !defs.isGiven(bare) && isDirective(code, bare, span)) return [];
      return replace(span, defs.value(braced ?? bare, span));
    }),
  ];
  return { edits, modules };
}

/** It would leave the shader empty, since a `#define` holds above its own line too. */
function refuseIncludeGuard(code: string, [test, define, next]: readonly Directive[]): void {
  if (test?.keyword !== "ifndef" || define?.keyword !== "define" || !next) return;
  const isBlank = (start: number, end: number): boolean => code.slice(start, end).trim() === "";
  const name = test.argument.trim();
  const guardsNothing = next.keyword === "endif" && isBlank(define.span.end, next.span.start);
  if (name !== define.argument.trim() || guardsNothing || !isBlank(0, test.span.start)) return;
  const message = `This include guard cannot work: as in naga_oil, \`#define ${name}\` holds in the whole file. Remove the guard, since each file is brought in only once.`;
  throw new SourceError(message, test.span);
}

function refuseDefines(directives: readonly Directive[]): void {
  const define = directives.find(({ keyword }) => keyword === "define");
  const message = "naga_oil allows no `#define` in a module. Move it to the shader that is run.";
  if (define) throw new SourceError(message, define.span);
}

/**
 * Shader defs are written in capitals, so any other word that starts a line is some other host's
 * directive. It is left for the core to explain.
 */
function isDirective(code: string, word: string, { start }: Span): boolean {
  const startsLine = code.slice(code.lastIndexOf("\n", start) + 1, start).trim() === "";
  return startsLine && word !== word.toUpperCase();
}
