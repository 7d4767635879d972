import type { Files, LoadedFile } from "../assets/file";
import { type Diagnostic, type Severity, messageOf } from "../text/diagnostic";
import { LIMITS, type Limit, pastLimit } from "../text/limits";
import type { Span } from "../text/span";
import type { Option, SettingFault } from "./option";

/** `NAME = VALUE`, from `@set`, the Inputs panel or a flag. Later ones outrank earlier ones. */
export interface Setting {
  readonly name: string;
  readonly value: string;
  readonly span: Span;
  /** How much it matters if it is wrong. */
  readonly severity: Severity;
  /** The panel remembers names that an edit has taken away, and that another may bring back. */
  readonly mayBeStale?: boolean;
  /** Set if a dialect's host would do this, and the user has not asked for it. */
  readonly origin?: "default" | "guess";
}

/** What marks a setting that we wrote, for a name that the shader may lack. */
export const PRESET = { origin: "default", mayBeStale: true } as const;

/** An option's value as the scene uses it, and as a setting would write it. */
export interface Choice<T> {
  readonly value: T;
  readonly text: string;
  readonly origin: Option["origin"];
}

export type OptionSpec = Omit<Option, "value" | "origin">;

export function splitSetting(text: string): { name: string; value: string } | undefined {
  const [, spaced = "", value] = /^([^=]+)=\s*(\S(?:.*[^\s;])?)/s.exec(text) ?? [];
  const name = spaced.replace(/\s+/g, "");
  return name && value ? { name, value } : undefined;
}

/** The path that a value names. The floats that JSON must quote are not paths. */
export function pathIn(value: string): string | undefined {
  return /^"(?!(?:NaN|-?Infinity|-0)"$)([^"]+)"$/.exec(value)?.[1];
}

export function guessed<T>(value: T, text = String(value)): Choice<T> {
  return { value, text, origin: "guess" };
}

export function usual<T>(value: T, text = String(value)): Choice<T> {
  return { value, text, origin: "default" };
}

export function toOption(spec: OptionSpec, { text, origin }: Choice<unknown>): Option {
  return { ...spec, value: text, origin };
}

export function oneOf<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const choice = choices.find((candidate) => candidate === text);
    if (choice) return choice;
    throw new RangeError(`Choose from ${choices.join(", ")}.`);
  };
}

export function readFlag(text: string): boolean {
  return oneOf(["true", "false"])(text) === "true";
}

/** `most` is the count that reaches the limit, where that is in another unit. */
export function countUpTo(limit: Limit, most = limit.most): (text: string) => number {
  return (text) => {
    const count = Number(text.replace(/[ui]$/, ""));
    if (count > most) throw new RangeError(pastLimit("That", limit));
    if (Number.isInteger(count) && count >= 1) return count;
    throw new RangeError(`It must be a whole number from 1 to ${most.toLocaleString("en-US")}.`);
  };
}

/** Hands out settings by name, and reports each bad one once, so that the rest still hold. */
export class Settings {
  readonly faults: SettingFault[] = [];
  private readonly reported = new Set<Setting>();

  constructor(
    public all: readonly Setting[],
    private readonly files: Files,
    private readonly diagnostics: Diagnostic[],
  ) {}

  /** Adds settings of the form `NAME = VALUE`, which all the others outrank. */
  preset(texts: readonly string[], span: Span): void {
    const added = texts.flatMap((text) => splitSetting(text) ?? []);
    this.all = [
      ...added.map((own) => ({ ...own, ...PRESET, span, severity: "warning" as const })),
      ...this.all,
    ];
  }

  /** The last good setting of this name. `read` throws an Error that says what is wrong. */
  given<T>(name: string, read: (text: string) => T): (Choice<T> & { span: Span }) | undefined {
    let choice;
    for (const setting of this.all.filter((candidate) => candidate.name === name)) {
      const { value: text, span, origin = "set" as const } = setting;
      try {
        choice = { value: read(text), text, origin, span };
      } catch (error) {
        this.reject(setting, `Cannot set \`${name}\` to ${text}. ${messageOf(error)}`);
      }
    }
    return choice;
  }

  /** The file that a quoted value names, or undefined for any other value. */
  file(value: string): LoadedFile | undefined {
    const path = pathIn(value);
    if (path === undefined) return undefined;
    const found = Object.hasOwn(this.files, path) ? this.files[path] : undefined;
    if (!found || "error" in found) throw new Error(found?.error ?? "The file has not been read.");
    if (found.bytes.length <= LIMITS.namedFile.most) return found;
    throw new RangeError(pastLimit("It", LIMITS.namedFile));
  }

  reject(setting: Setting, message: string, name = setting.name): void {
    if (this.reported.has(setting)) return;
    this.reported.add(setting);
    this.faults.push({ name, message });
    this.diagnostics.push({ severity: setting.severity, message, span: setting.span });
  }

  /** Reports each of these settings whose name is not among the known ones. */
  rejectUnknown(isOfKind: (name: string) => boolean, known: readonly string[]): void {
    const advice = known.length > 0 ? ` Choose from ${known.join(", ")}.` : "";
    for (const setting of this.all) {
      if (isOfKind(setting.name) && !known.includes(setting.name) && !setting.mayBeStale)
        this.reject(setting, `There is no setting \`${setting.name}\`.${advice}`);
    }
  }
}
