import { cached } from "../text/cached";
import { hasError } from "../text/diagnostic";
import { LIMITS, pastLimit } from "../text/limits";
import { Lines } from "../text/lines";
import { topOf } from "../text/span";
import { Linker } from "./linker";
import { type Mapped, edited, generatedText, joined, originOf, sliced } from "./mapped";
import { isRelative, joinPath, relativePath } from "./paths";
import { type Disk, type Reader, type Surroundings, readerOf } from "./reader";
import { type Source, readSource } from "./source";
import { DIALECTS } from "./table";
import { hostFaults } from "./templates";
import { TooLarge } from "./too-large";
import { CONDITIONAL } from "./wesl/conditions";
import { type Joined, joinModules } from "./wesl/join";
import type { Asked } from "./wesl/reach";
import { IMPORT } from "./words";

/** All that decides a shader's linked text. Plain data. */
export interface LinkRequest {
  readonly file: string;
  readonly text: string;
  readonly surroundings?: Surroundings;
  /** The other files that it needs, as `gather` found them. */
  readonly disk?: Disk;
  /** From the Inputs panel. One named `define:NAME` outranks `@define`. */
  readonly options?: Readonly<Record<string, string>>;
  /** From flags, which outrank the panel. */
  readonly defines?: Readonly<Record<string, string>>;
  /** Their names are kept alive, as an annotation's are. With no `file`, in the shader's own. */
  readonly extraPrints?: readonly { file?: string; line: number; expression: string }[];
}

export const DEFINE_OPTION = "define:";

const DIRECTIVE =
  /(?<![\p{XID_Continue}@.]\s*)\b(?:(?:enable|requires)\s[\w\s,]*|diagnostic\s*\([^()]*\)\s*);/gu;

/** Files in, and one plain WGSL text out. It never throws for what is in a file. */
export function link(request: LinkRequest, reader: Reader = readerOf(request.disk)): Source {
  const { file, surroundings = {} } = request;
  const { workingFolder } = surroundings;
  const isTooLarge = request.text.length > LIMITS.source.most;
  const alone = readSource(file, isTooLarge ? "" : request.text);
  const path = pathOf(request);
  const root = { file: path, text: alone.text, code: alone.code };
  const linker = new Linker(root, reader, surroundings, givenDefines(request));
  if (isTooLarge)
    linker.report({
      severity: "error",
      message: pastLimit("This file", LIMITS.source),
      span: topOf(path),
    });
  else if (standsAlone(alone, linker)) return alone;

  const named = (own: string): string => {
    if (own === path) return file;
    return workingFolder !== undefined && isRelative(file) ? relativePath(workingFolder, own) : own;
  };
  const pathNamed = (name: string): string =>
    [...linker.files.keys()].find((own) => named(own) === name) ?? name;

  const knownLines = new Map<string, Lines>();
  const linesOf = (own: string): Lines =>
    cached(knownLines, own, () => new Lines(linker.files.get(own) ?? ""));
  const asked = (module: string): Asked[] =>
    (request.extraPrints ?? []).flatMap(({ file: name = file, line, expression: text }) => {
      if (named(module) !== name) return [];
      const lines = linesOf(module);
      const isThere = Number.isInteger(line) && line >= 1 && line <= lines.count;
      return isThere
        ? { file: module, offset: lines.end(line), text: linker.fillIn(text, module) }
        : [];
    });
  const whole = wholeOf(linker, () => [...linker.files.keys()].flatMap(asked));
  const { mapped } = whole;
  const source = readSource(file, mapped.text);
  if (!hasError(linker.diagnostics)) linker.reportIn(mapped, hostFaults(source.code));

  const files = [...linker.files].map(([own, text]) => ({
    file: named(own),
    text,
    lines: linesOf(own),
  }));
  const diagnostics = linker.diagnostics.map(({ span, ...said }) => {
    const own = files.find((written) => written.file === named(span.file));
    const { start, end } = own ? span : topOf(file);
    const place = { file: own?.file ?? file, start, end };
    return { ...said, span: { ...place, ...(own ?? alone).lines.locate(place) } };
  });
  const names = new Map([...linker.files.keys()].map((own) => [own, named(own)]));
  return {
    ...source,
    link: {
      dialect: linker.dialect?.name,
      files,
      runs: mapped.runs.map((run) => ({ ...run, file: names.get(run.file) ?? file })),
      diagnostics,
      conditions: [...linker.conditions.values()],
      notes: [...linker.notes],
      renamed: whole.renamed,
      respell: (text, name, offset) => {
        const own = pathNamed(name);
        const respelled = linker.dialect?.respell?.(text, own, offset, linker) ?? text;
        return whole.respell(linker.fillIn(respelled, own), own, offset);
      },
    },
  };
}

/** Past a limit, the text is empty and the linker has the reason. */
function wholeOf(linker: Linker, asked: () => Asked[]): Joined {
  const { file, text } = linker.root;
  const unjoined = (mapped: Mapped): Joined => ({
    mapped,
    renamed: new Map(),
    respell: (own) => own,
  });
  try {
    const unit = linker.unitOf(file, text, topOf(file));
    const whole =
      !hasError(linker.diagnostics) && importsAnything(readSource(file, unit.text))
        ? joinModules(linker, unit, asked)
        : unjoined(unit);
    if (whole.mapped.text.length > LIMITS.source.most)
      throw new TooLarge("The linked shader", LIMITS.source, topOf(file));
    return { ...whole, mapped: withDirectivesFirst(whole.mapped, file) };
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    linker.report({ severity: "error", message: error.message, span: error.span });
    return unjoined(joined([]));
  }
}

/** The path of the shader's own file. */
export function pathOf({ file, surroundings }: LinkRequest): string {
  const folder = surroundings?.workingFolder;
  return folder === undefined ? file : joinPath(folder, file);
}

function givenDefines({ options = {}, defines }: LinkRequest): Record<string, string> {
  const fromPanel = Object.entries(options).flatMap(([name, value]) =>
    name.startsWith(DEFINE_OPTION) ? [[name.slice(DEFINE_OPTION.length), value] as const] : [],
  );
  return { ...Object.fromEntries(fromPanel), ...defines };
}

/** Most shaders are one file of plain WGSL, which needs no map. */
function standsAlone(source: Source, linker: Linker): boolean {
  return (
    linker.defines.size === 0 &&
    !linker.surroundings.includes?.length &&
    !source.annotations.some(({ kind }) => kind === "include" || kind === "define") &&
    source.code.search(CONDITIONAL) < 0 &&
    !importsAnything(source) &&
    hostFaults(source.code).length === 0 &&
    !DIALECTS.some((dialect) => dialect.recognises(linker.root, linker))
  );
}

function importsAnything({ code, annotations }: Source): boolean {
  return (
    code.includes("::") ||
    (code.includes("import") && code.search(IMPORT) >= 0) ||
    annotations.some(({ argument }) => argument.text.includes("::"))
  );
}

/** WGSL wants them before every declaration. They join the first line, so that no line moves. */
function withDirectivesFirst(mapped: Mapped, root: string): Mapped {
  const { code } = readSource(root, mapped.text);
  const firstDeclaration = code
    .replace(DIRECTIVE, (found) => " ".repeat(found.length))
    .search(/\S|$/);
  const late = [...code.matchAll(DIRECTIVE)]
    .map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: "" }))
    .filter(({ start }) => start > firstDeclaration);
  const moved = late.flatMap((own) => [
    sliced(mapped, own.start, own.end),
    generatedText(" ", originOf(mapped.runs, own) ?? topOf(root)),
  ]);
  return late.length > 0 ? joined([...moved, edited(mapped, late, topOf(root))]) : mapped;
}
