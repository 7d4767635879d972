import { writtenText } from "../dialects/places";
import type { Source } from "../dialects/source";
import { formatBits } from "../digits/format";
import type { HazardKind } from "../ops/builtins/row";
import type { ScalarKind } from "../ops/primitive";
import { concreteScalar, scalarsOf } from "../ops/types";
import { toWord } from "../ops/words";
import { valueText } from "../report/values";
import { ofInstance } from "../report/vertices";
import { invocationCounts } from "../scene/dispatch";
import { inputText } from "../scene/input-text";
import type { Input, Moment, Scene } from "../scene/scene";
import { globalIdOf, turnsOf } from "../scene/turns";
import { componentsOf, follows, inputValue } from "../scene/values";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type { Choice, Place, Verdict, Witness } from "./verdict";

// Code stands between backticks, as it does in diagnostics.

const LONGEST_QUOTE = 64;

const DEEDS: Record<HazardKind, Record<Verdict["verdict"], string>> = {
  assert: { proved: "holds", refuted: "is false", unknown: "is not proved" },
  domain: {
    proved: "No argument is outside its domain",
    refuted: "is outside its domain",
    unknown: "may be outside its domain",
  },
  "divide-by-zero": {
    proved: "Nothing divides by zero",
    refuted: "divides by zero",
    unknown: "may divide by zero",
  },
  overflow: { proved: "Nothing overflows", refuted: "overflows", unknown: "may overflow" },
  index: {
    proved: "No index is out of bounds",
    refuted: "is out of bounds",
    unknown: "may be out of bounds",
  },
  "loop-limit": {
    proved: "No loop runs to the limit",
    refuted: "runs to the loop limit",
    unknown: "may run to the loop limit",
  },
};

/** A sentence or two, with the witness or the reason. */
export function verdictText(
  source: Source,
  verdict: Verdict,
  witnessAt?: (witness: Witness) => string,
): string {
  const { kind, span } = verdict;
  const deed = DEEDS[kind][verdict.verdict];
  const said = `${quoted(source, span)} ${deed}`;
  switch (verdict.verdict) {
    case "proved":
      return [`${kind === "assert" ? said : deed}.`, verdict.reason ?? []].flat().join(" ");
    case "unknown":
      return `${said}. ${verdict.reason}${coveredText(verdict.covered)}`;
    case "refuted": {
      const { witness } = verdict;
      const where = witnessAt ? ` ${witnessAt(witness)}` : "";
      if (kind === "domain" && witness.operands.length === 0)
        return `${quoted(source, span)} needs a neighbouring pixel that does not reach it${where}.`;
      const given = witness.operands.map(({ type, value }) => valueText(type, value));
      return `${said}${where}${given.length > 0 ? `, given ${given.join(" and ")}` : ""}.`;
    }
  }
}

/** Such as `pixel 3, 4 with u.time = 2`. */
export function witnessText({ at: place, entry, choices }: Witness, moment: Moment): string {
  const values = choices.map((choice) => `${choice.input.name} = ${choiceText(choice, moment)}`);
  return placeText(place, entry) + (values.length > 0 ? ` with ${values.join(", ")}` : "");
}

/** What a choice gives its input at this moment. */
export function choiceValue({ input, components }: Choice, moment: Moment): number[] {
  return inputValue({ ...input, components }, { ...moment, values: undefined });
}

/** As a setting takes it. */
export function choiceSetting({ input, components }: Choice): string {
  return inputText(input.type, components);
}

/** What the verdicts cover, such as `all 64×64 pixels, with u.time in 0..60`. */
export function scopeText(scenes: readonly Scene[], moment: Moment): string {
  const size = `${moment.width}×${moment.height}`;
  const runs = scenes.flatMap((scene) => {
    const frame = scene.keeps ? ` of ${moment.step ? "one" : "the first"} frame` : "";
    if (scene.kind === "compute" && turnsOf(scene).length > 1)
      return `every invocation of all ${turnsOf(scene).length} dispatches${frame} at ${size}`;
    if (scene.kind === "compute")
      return `all ${invocationCounts(scene, moment).join("×")} invocations${frame}`;
    return scene.geometry
      ? ["every vertex", `what shows at all ${size} pixels${frame}`]
      : `all ${size} pixels${frame}`;
  });
  const inputs = [
    ...new Map(scenes.flatMap((scene) => scene.inputs).map((own) => [own.name, own])).values(),
  ];
  const [ranged, fixed] = [inputs.filter((own) => own.ranges), inputs.filter((own) => !own.ranges)];
  const terms = [...ranged.map(rangeText), ...fixedTerms(fixed, moment, ranged.length > 0)];
  return (
    [...new Set(runs)].join(" and ") +
    (terms.length > 0 ? `, with ${new Intl.ListFormat("en-GB").format(terms)}` : "")
  );
}

/** The inputs that are held at one value. A clock that stands still is easily forgotten. */
export function fixedTerms(inputs: readonly Input[], moment: Moment, areOthers = false): string[] {
  const isTimed = follows({ inputs }, "clock", moment.values);
  const time = isTimed ? [`the time at ${Number(moment.time.toFixed(3))} s`] : [];
  const rest = inputs.filter((input) => !follows({ inputs: [input] }, "clock", moment.values));
  const noun = areOthers || isTimed ? "the other inputs" : "the inputs";
  const isGuessed = rest.some(
    (own) => own.origin === "guess" && componentsOf(own, moment.values) === own.components,
  );
  return rest.length > 0
    ? [...time, `${noun} as they are set${isGuessed ? " or guessed" : ""}`]
    : time;
}

/** The text on one line. Of a loop, only its heading. */
export function excerpt(source: Source, span: Span): string {
  const [heading = ""] = writtenText(source, span).split(/(?<![#${])\{(?![%{]|\w+\})/);
  const code = heading
    .replace(/\/\/.*/g, "")
    .replace(/[\s`]+/g, " ")
    .trim()
    .replace(/;$/, "");
  return code.length > LONGEST_QUOTE ? `${code.slice(0, LONGEST_QUOTE - 1)}…` : code;
}

export function quoted(source: Source, span: Span): string {
  return `\`${excerpt(source, span)}\``;
}

/** In the fewest digits that identify it. An f16 is written as the f32 that it equals. */
export function exactText(value: number, scalar: ScalarKind): string {
  return formatBits(toWord(value, scalar), scalar === "f16" ? "f32" : scalar);
}

function placeText(place: Place, entry: string): string {
  if ("pixel" in place) return `pixel ${place.pixel.join(", ")}`;
  if ("invocation" in place) {
    const hasTurn = place.invocation[3] !== undefined;
    return `invocation ${globalIdOf(place.invocation).join(", ")}${hasTurn ? ` of ${entry}` : ""}`;
  }
  return `vertex ${place.vertex}${ofInstance(place.instance)}`;
}

function choiceText(choice: Choice, moment: Moment): string {
  return valueText(choice.input.type, choiceValue(choice, moment));
}

/** Rounded down, and never to 100%, which would read as a proof. */
function coveredText(covered: number): string {
  if (covered === 0 || covered === 1) return "";
  return ` It is known to be sound in ${(Math.min(Math.floor(covered * 1000), 999) / 10).toFixed(1)}% of the runs.`;
}

function rangeText({ name, type, ranges = [] }: Input): string {
  const texts = ranges.map((range, component) => {
    const scalar = concreteScalar(at(scalarsOf(type), component));
    const ends = range?.map((end) => exactText(end, scalar));
    return ends?.join("..") ?? "as set";
  });
  return `${name} in ${new Set(texts).size === 1 ? at(texts, 0) : `(${texts.join(", ")})`}`;
}
