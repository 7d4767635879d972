import { blankComments } from "../text/comments";
import type { Diagnostic } from "../text/diagnostic";
import { LIMITS } from "../text/limits";
import { type Span, topOf } from "../text/span";
import type { Dialect, GivenFile, Linking } from "./dialect";
import { type Mapped, edited, generatedText, mappedFile, originOf, stacked } from "./mapped";
import { folderOf, joinPath, nameOf } from "./paths";
import type { Reader, Surroundings } from "./reader";
import { type Condition, type Source, readSource, withoutMark } from "./source";
import { DIALECTS } from "./table";
import { type Fault, filledIn, templateEdits } from "./templates";
import { TooLarge } from "./too-large";
import { conditionEdits, hasCondition, isLeftOut } from "./wesl/conditions";
import { isName } from "./words";

/** The files that share one scope, while they are being translated. */
interface Unit {
  readonly parts: Mapped[];
  readonly included: Set<string>;
  /** The chain of includes that leads to the file in hand. */
  readonly chain: { readonly file: string; readonly dialect?: Dialect }[];
  /** Each `@define` and `@include` under an `@if`, with whether it held when its turn came. */
  readonly guarded: { readonly source: Source; readonly span: Span; readonly held: boolean }[];
}

export const CONFINED =
  "Until the workspace is trusted, only files inside it are read, and no links.";

const LATE =
  "The condition over this is changed by a `@define` that does not come before it. Move that one up, and out of this `@if`.";

/** The state of one link, and the steps that each file goes through before imports are followed. */
export class Linker implements Linking {
  readonly defines = new Map<string, string>();
  readonly files = new Map<string, string>();
  readonly diagnostics: Diagnostic[] = [];
  readonly conditions = new Map<string, Condition>();
  readonly notes = new Set<string>();
  readonly modules = new Map<string, string>();
  dialect?: Dialect;
  /** Of every file that has been brought in, each time that it was. */
  private characters = 0;
  private readonly reported = new Set<string>();
  private readonly assumed = new Set<string>();
  private unit: Unit = { parts: [], included: new Set(), chain: [], guarded: [] };
  /** What stands for each text that is in no file. */
  private readonly owners = new Map<string, Span>();
  /** For each file, the text of its unit before values were put in, and those values. */
  private readonly templates = new Map<string, { source: Source; values: Map<string, string> }>();

  /** `given` outranks every `@define`. */
  constructor(
    readonly root: GivenFile,
    readonly reader: Reader,
    readonly surroundings: Surroundings,
    private readonly given: Readonly<Record<string, string>>,
  ) {
    for (const [name, value] of Object.entries({ ...surroundings.defines, ...given }))
      this.defines.set(name, value);
  }

  condition(name: string): boolean {
    const value = this.defines.get(name);
    const holds = this.holds(name);
    // A checkbox would overwrite a number that the text needs.
    const isFlag = value === undefined || value === "true" || value === "false";
    const [isDefined, isAssumed] = [value !== undefined, this.assumed.has(name)];
    this.conditions.set(name, { name, holds, isDefined, isAssumed, ...(!isFlag && { value }) });
    return holds;
  }

  value(name: string): string | undefined {
    if (this.defines.has(name)) this.condition(name);
    return this.defines.get(name);
  }

  assume(name: string, value: string): void {
    if (this.defines.has(name)) return;
    this.defines.set(name, value);
    this.assumed.add(name);
  }

  note(message: string): void {
    this.notes.add(message);
  }

  report({ severity, message, span }: Diagnostic): void {
    if (this.reported.has(message)) return;
    this.reported.add(message);
    this.diagnostics.push({ severity, message, span: this.owners.get(span.file) ?? span });
  }

  reportIn({ runs }: Mapped, faults: readonly Fault[]): void {
    for (const fault of faults) {
      const span = originOf(runs, fault) ?? topOf(this.root.file);
      this.report({ severity: "error", message: fault.message, span });
    }
  }

  include(path: string, span: Span): void {
    const { chain, included } = this.unit;
    const loop = chain.findIndex(({ file }) => file === path);
    if (loop >= 0) {
      const names = [...chain.slice(loop).map(({ file }) => nameOf(file)), nameOf(path)];
      const message = `These files include each other: ${names.join(" → ")}. Remove one include, or move what they share into a file of its own.`;
      this.report({ severity: "error", message, span });
    } else if (!included.has(path)) {
      const text = this.read(path);
      if (chain.length > LIMITS.includeDepth.most)
        throw new TooLarge("This include", LIMITS.includeDepth, span);
      if (text !== undefined) this.translate(path, text, span);
      else {
        const advice = this.surroundings.isConfined
          ? CONFINED
          : "Correct the path, which starts from this file's folder, or add its folder to the library folders.";
        const message = `Cannot include \`${nameOf(path)}\`: no such file can be read. ${advice}`;
        this.report({ severity: "error", message, span });
      }
    }
  }

  read(path: string): string | undefined {
    const text = path === this.root.file ? this.root.text : this.reader.read(path);
    return text === undefined ? undefined : withoutMark(text);
  }

  /** A file and all that it includes, as WESL with no conditions. `owner` is set if it is no file. */
  unitOf(file: string, text: string, asker: Span, owner?: Span): Mapped {
    this.unit = { parts: [], included: new Set(), chain: [], guarded: [] };
    if (owner) this.owners.set(file, owner);
    this.translate(file, text, asker);
    for (const { source, span, held } of this.unit.guarded)
      if (held !== this.isKept(source, span))
        this.report({ severity: "error", message: LATE, span });
    // The parser would go on into the next file, and blame that.
    for (const part of this.unit.parts.slice(0, -1)) this.reportIn(part, unclosedIn(part.text));
    const [whole, top] = [stacked(this.unit.parts), owner ?? topOf(file)];
    const faults: Fault[] = [];
    const holds = (name: string): boolean => this.condition(name);
    const settled = edited(whole, conditionEdits(readSource(file, whole.text), holds, faults), top);
    this.reportIn(whole, faults);
    // A dialect's guess goes only where the dialect puts it, and is then shown as a guess.
    const values = new Map([...this.defines].filter(([name]) => !this.assumed.has(name)));
    if (values.size === 0) return settled;
    const source = readSource(file, settled.text);
    for (const own of this.unit.included)
      if (!this.templates.has(own)) this.templates.set(own, { source, values });
    return edited(settled, templateEdits(source, values), top);
  }

  /** An expression that is in no file, with the template values that this file's text was given. */
  fillIn(text: string, file: string): string {
    const own = this.templates.get(file);
    return own ? filledIn(text, own.source, own.values) : text;
  }

  /** `asker` is the include or import that brings it in. */
  private translate(file: string, text: string, asker: Span): void {
    this.count(file, text, asker);
    const { parts, included, chain, guarded } = this.unit;
    const owner = this.owners.get(file);
    const [top, isRoot] = [owner ?? topOf(file), file === this.root.file];
    const source = readSource(file, text);
    const given = { file, text, code: source.code };
    if (!owner) this.files.set(file, text);
    included.add(file);
    const slot = parts.push(generatedText("", top)) - 1;

    const dialect = chain.at(-1)?.dialect ?? DIALECTS.find((row) => row.recognises(given, this));
    const isLive = ({ start }: Span): boolean => !dialect?.leavesOut?.(given, this, start);
    const isGuarded = ({ start }: Span): boolean => hasCondition(source, start);
    for (const { kind, argument, span } of source.annotations)
      if (kind === "define" && !isGuarded(span) && isLive(span))
        this.define(argument.text, span, isRoot);
    if (isRoot) this.dialect = dialect;
    chain.push({ file, dialect });
    if (isRoot) for (const path of this.preludes()) this.include(path, top);
    // What is under an `@if` takes its turn, since an earlier include may define the condition.
    for (const { kind, argument, span } of source.annotations) {
      const isDue = kind === "include" || (kind === "define" && isGuarded(span));
      if (!isDue || !isLive(span)) continue;
      if (isGuarded(span)) {
        const held = this.isKept(source, span);
        guarded.push({ source, span, held });
        if (!held) continue;
      }
      if (kind === "include") this.includeWritten(argument.text, span);
      else this.define(argument.text, span, isRoot);
    }
    const { edits = [], generated, modules = {} } = dialect?.translate(given, this) ?? {};
    chain.pop();

    parts[slot] = edited(owner ? generatedText(text, owner) : mappedFile(file, text), edits, top);
    if (generated) parts.push(generatedText(generated, top));
    for (const [name, path] of Object.entries(modules)) this.modules.set(name, path);
  }

  private count(file: string, text: string, asker: Span): void {
    const subject = `With ${nameOf(file)}, the shader`;
    this.characters += text.length;
    if (this.characters > LIMITS.source.most) throw new TooLarge(subject, LIMITS.source, asker);
    if (!this.files.has(file) && this.files.size >= LIMITS.files.most)
      throw new TooLarge(subject, LIMITS.files, asker);
  }

  /** Unlike `condition`, it leaves the name open to another file's `@define`. */
  private holds(name: string): boolean {
    return (this.defines.get(name) ?? "false") !== "false";
  }

  private isKept(source: Source, { start }: Span): boolean {
    return !isLeftOut(source, start, (name) => this.holds(name));
  }

  /** A prelude that is open itself gets only those that come before it. */
  private preludes(): readonly string[] {
    const { includes = [] } = this.surroundings;
    const own = includes.indexOf(this.root.file);
    return own < 0 ? includes : includes.slice(0, own);
  }

  private includeWritten(argument: string, span: Span): void {
    const written = /^"([^"]+)"\s*;?$/.exec(argument)?.[1];
    if (written === undefined) {
      const message = '`@include` needs a path in quotes, as in `@include "common.wgsl"`.';
      this.report({ severity: "warning", message, span });
      return;
    }
    const beside = joinPath(folderOf(span.file), written);
    const others = (this.surroundings.libraries ?? []).map((folder) => joinPath(folder, written));
    this.include([beside, ...others].find((path) => this.read(path) !== undefined) ?? beside, span);
  }

  /** Another file's is only a default, and comes too late for a condition that has been asked. */
  private define(argument: string, span: Span, isRoot: boolean): void {
    const define = splitDefine(argument);
    if (!define) {
      const message = `\`${argument}\` is not of the form NAME = VALUE, or NAME alone for a condition.`;
      this.report({ severity: "warning", message, span });
      return;
    }
    const [name, value] = define;
    const isSettled = isRoot
      ? Object.hasOwn(this.given, name)
      : this.defines.has(name) || this.conditions.has(name);
    if (isSettled) return;
    this.defines.set(name, value);
    this.assumed.delete(name);
  }
}

/** `NAME = VALUE`, or `NAME` alone for `true`. */
export function splitDefine(text: string): [name: string, value: string] | undefined {
  const [, name = "", value = "true"] = /^([^\s=]+)\s*(?:=\s*(\S.*))?$/s.exec(text.trim()) ?? [];
  return name.split(".").every(isName)
    ? [name, value.replace(/^"(.*)"$|^([^;]*);$/s, "$1$2")]
    : undefined;
}

function unclosedIn(text: string): Fault[] {
  const open: number[] = [];
  for (const { 0: brace, index } of blankComments(text).matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else open.pop();
  }
  const message = "This block is never closed. It, or one inside it, needs a `}`.";
  return open.slice(0, 1).map((start) => ({ start, end: start + 1, message }));
}
