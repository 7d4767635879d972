import { typeName } from "../ops/types";
import { type Part, UnknownInput, findPart, leavesOf, nameOf, wholeOf } from "../scene/paths";
import type { Variable } from "../scene/scene";
import { cached } from "../text/cached";
import { listOf } from "../text/wording";
import { type Memory, Place } from "./place";
import { createView } from "./view";

const NAMES_LISTED = 24;

const views = new WeakMap<Place, object>();

/** The variables by name, and their parts by any end of a path that is unambiguous. */
export function namedValues(noun: string, variables: readonly Variable[], memory: Memory): object {
  const roots = new Map(variables.map((own) => [own.name, new Place(memory, wholeOf(own))]));
  const found = new Map<string, Part>();
  const unknown = (key: string): ReferenceError => {
    const names = variables.flatMap((own) => leavesOf(wholeOf(own))).map(nameOf);
    const listed = listOf(names, NAMES_LISTED);
    return new ReferenceError(
      `There is no ${noun} \`${key}\`. ${listed ? `Choose from ${listed}.` : "This shader has none."}`,
    );
  };
  const locate = (key: string): { owner: Place; index: number } => {
    try {
      const part = cached(found, key, () => findPart(variables, key));
      const location = roots.get(part.variable.name)?.find(part);
      if (location) return location;
    } catch (error) {
      if (!(error instanceof UnknownInput)) throw error;
    }
    throw unknown(key);
  };

  return createView(`${noun}s`, {
    keys: () => [...roots.keys()],
    has(key) {
      try {
        return roots.has(key) || Boolean(locate(key));
      } catch (error) {
        if (error instanceof ReferenceError) return false;
        throw error;
      }
    },
    get(key) {
      const root = roots.get(key);
      if (root) return viewOf(root);
      const { owner, index } = locate(key);
      return viewOf(owner.child(index));
    },
    set(key, value) {
      const root = roots.get(key);
      if (root) {
        roots.set(key, root.assign(value));
        return;
      }
      const { owner, index } = locate(key);
      owner.assignChild(index, value);
    },
    copy: () => Object.fromEntries([...roots].map(([name, root]) => [name, root.value])),
  });
}

function viewOf(place: Place): unknown {
  if (place.part.type.kind === "scalar") return place.value;
  return cached(views, place, () => partsView(place));
}

function partsView(place: Place): object {
  const { type } = place.part;
  const name = nameOf(place.part);
  const indexOf = (key: string): number => {
    const index = place.indexOf(key);
    if (index !== undefined) return index;
    const letters = type.kind === "vector" ? ["x", "y", "z", "w"].slice(0, type.size) : [];
    const choices = type.kind === "struct" ? place.keys : [`0 to ${place.count - 1}`, ...letters];
    throw new ReferenceError(
      `\`${name}\` (${typeName(type)}) has no \`${key}\`. Choose from ${choices.join(", ")}.`,
    );
  };
  return createView(name, {
    ...(type.kind !== "struct" && { length: () => place.count }),
    keys: () => place.keys,
    has: (key) => place.indexOf(key) !== undefined,
    get: (key) => viewOf(place.child(indexOf(key))),
    set: (key, value) => {
      place.assignChild(indexOf(key), value);
    },
    copy: () => place.value,
  });
}
