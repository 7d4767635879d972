import { nameOf } from "../dialects/paths";
import { placeOf } from "../dialects/places";
import type { Binding } from "../ir/context";
import type { Site } from "../ir/sites";
import { materialized } from "../language/constants";
import type { Value } from "../language/program";
import type { Type } from "../ops/types";
import { attempt } from "../text/diagnostic";
import { type Datum, datumOf, flatDatum } from "./datum";
import type { Debuggee } from "./debuggee";
import { type Frame, isVisible, localsAt } from "./frames";
import { inputPath } from "./guesses";
import type { HazardAccount } from "./hazards";
import { linkedAt, shortened, writtenName } from "./sources";

/** A row of the Variables view. With no datum, its note says why. */
export interface Entry {
  readonly name: string;
  readonly datum?: Datum;
  readonly note?: string;
  /** As declared, which for a pointer is not the datum's. */
  readonly type?: Type;
  /** An expression that gives it. */
  readonly expression?: string;
  /** Its name among the scene's inputs. */
  readonly path?: string;
}

export interface Group {
  readonly name: string;
  readonly hint?: "arguments" | "locals" | "returnValue";
  readonly entries: readonly Entry[];
}

/** A longer name would push its value out of the side bar. */
const OPERAND_LENGTH = 16;

const GROUPS: Record<string, string> = {
  uniform: "Uniforms",
  immediate: "Uniforms",
  override: "Uniforms",
  private: "Private",
  workgroup: "Workgroup",
  storage: "Storage",
  handle: "Textures",
};

/** What a frame can see at the present step. An editor opens the first group, so none is empty. */
export function groupsOf(debuggee: Debuggee, frame: Frame, account?: HazardAccount): Group[] {
  const { site } = frame;
  const isEntry = site.owner?.declaration.stage !== undefined;
  const locals = localsAt(site);
  const isInput = ([{ kind }]: [Value, unknown]): boolean => isEntry && kind === "parameter";
  const entriesOf = (own: typeof locals): Entry[] =>
    own.map(([value, binding]) => entryOf(debuggee, value, binding));
  const groups: Group[] = [
    {
      name: account?.hazard.kind === "assert" ? "Failed assertion" : "Hazard",
      entries: (account?.operands ?? []).map(({ name, datum }) => ({
        name: shortened(name, OPERAND_LENGTH),
        datum,
      })),
    },
    {
      name: "Locals",
      hint: "locals",
      entries: [...returned(debuggee, frame), ...entriesOf(locals.filter((own) => !isInput(own)))],
    },
    { name: "Inputs", hint: "arguments", entries: entriesOf(locals.filter(isInput)) },
    ...globalGroups(debuggee, frame),
    { name: "Prints", entries: printed(debuggee) },
  ];
  return groups.filter(({ entries }) => entries.length > 0);
}

export function entryOf(
  { shader, trace }: Debuggee,
  value: Value,
  binding: Binding | undefined,
): Entry {
  const { type, initializer } = value;
  const name = writtenName(shader.source, value);
  const expression = type.kind === "pointer" ? `(*${name})` : name;
  if (binding) return { name, type, expression, datum: datumOf(binding, type, trace) };
  const known = initializer && attempt([], () => materialized(initializer));
  return known?.constant
    ? { name, expression, datum: flatDatum(known.type, known.constant.map(Number)) }
    : { name, note: "too large for 32 bits" };
}

export function returned({ trace }: Debuggee, { site: { kind, owner } }: Frame): Entry[] {
  if (kind !== "return" || !owner) return [];
  const datum = datumOf({ slots: owner.result }, owner.declaration.result, trace);
  return [{ name: "(returns)", datum }];
}

function globalGroups(debuggee: Debuggee, { site }: Frame): Group[] {
  const { shader, trace } = debuggee;
  const bound = shader.program.globals
    .toSorted((a, b) => a.span.start - b.span.start)
    .flatMap((value) => {
      const binding = trace.traced.context.bindings.get(value);
      // Before the entry point is called, a private variable may not have its first value.
      if (!binding || (!site.owner && value.memory?.space === "private")) return [];
      const entry = globalEntry(debuggee, value, binding, site);
      return { group: GROUPS[value.memory?.space ?? value.kind], entry };
    });
  return [...new Set(Object.values(GROUPS))].map((name) => ({
    name,
    entries: bound.flatMap(({ group, entry }) => (group === name ? entry : [])),
  }));
}

/** One that this file has no name for is listed with the file that has. */
function globalEntry(debuggee: Debuggee, value: Value, binding: Binding, site: Site): Entry {
  const { source } = debuggee.shader;
  const name = writtenName(source, value);
  if (!isVisible(value, site)) return { name, note: "shadowed by a local" };
  const entry = { ...entryOf(debuggee, value, binding), path: inputPath(value) };
  if (linkedAt(source, site, name) === value.name) return entry;
  const home = nameOf(placeOf(source, value.span).file);
  return { ...entry, name: `${name} (${home})`, expression: undefined };
}

/** The latest hit of each print so far. */
function printed({ shader, trace }: Debuggee): Entry[] {
  return shader.prints.flatMap(({ expression, type, file, line, isElsewhere }, index) => {
    const { count, latest } = trace.printed(index);
    if (count === 0) return [];
    const name = `${expression} (${isElsewhere ? `${nameOf(file)}:` : "line "}${line})`;
    return { name, datum: flatDatum(type, latest), note: count > 1 ? `hit ${count}` : undefined };
  });
}
