import { cached } from "../../text/cached";
import { at } from "../../text/lists";
import { type FlatCode, type Step, type Steps, type Value, stepsWithin } from "./steps";

/** Drops the work that leads to no result, no write to memory and no choice of path. */
export function pruned(flat: FlatCode): FlatCode {
  const { main, routines, setup, resident } = flat;
  const writers = new Map<Value, Step[]>();
  const needed = new Set<Step>();
  const survey = (step: Step): void => {
    stepsWithin(step).flat().forEach(survey);
    const isInMemory = step.to.some(({ slot }) => slot !== undefined && resident.has(slot));
    if (isInMemory || !onlyComputes(step)) needed.add(step);
    for (const value of step.to) cached(writers, value, () => []).push(step);
  };
  [main, setup, ...routines.values()].flat().forEach(survey);
  // The set grows as it is walked, and only the writers of unread values are left in the map.
  for (const step of needed) {
    for (const value of step.from) {
      for (const writer of writers.get(value) ?? []) needed.add(writer);
      writers.delete(value);
    }
  }

  const kept = (steps: Steps): Steps =>
    steps.flatMap((step): Step[] => {
      if (!needed.has(step)) return [];
      if (step.kind === "begin") {
        const isRead = (index: number): boolean => !writers.has(at(step.to, index));
        const indices = step.indices.filter(isRead);
        return [{ ...step, indices, to: indices.map((index) => at(step.to, index)) }];
      }
      if (step.kind !== "if") return ["body" in step ? { ...step, body: kept(step.body) } : step];
      const [then, otherwise] = [kept(step.then), kept(step.otherwise)];
      return then.length + otherwise.length > 0 ? [{ ...step, then, otherwise }] : [];
    });
  return {
    main: kept(main),
    routines: new Map([...routines].map(([routine, steps]) => [routine, kept(steps)])),
    setup: kept(setup),
    resident,
  };
}

function onlyComputes(step: Step): boolean {
  if (step.kind === "access") return step.access.kind === "read" || step.access.kind === "fetch";
  return ["apply", "copy", "assign", "load", "derivative"].includes(step.kind);
}
