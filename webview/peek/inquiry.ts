import type { Job, PixelValues } from "../../src/protocol/panel";
import type { PeekAnswer, PeekedMessage } from "../../src/protocol/peeks";
import { hitsText } from "../../src/report/values";
import { isVertexPrint, vertexAtRow, vertexRowCount } from "../../src/report/vertices";
import type { Hits, VertexId } from "../../src/scene/results";
import { messageOf } from "../../src/text/diagnostic";
import { at } from "../../src/text/lists";
import { followsTime, hasPicture } from "../derived";
import type { Ask, Inquiry } from "../preview/inquiries";
import { AT_LENGTH, originOf, valuesOf } from "../preview/reports";
import type { PanelState, Reading, Shot } from "../state";
import { litRow } from "../tables/places";

export type Peeked = Omit<PeekedMessage, "kind">;

type Read = (state: PanelState, shot: Shot) => Inquiry<Reading> | undefined;
type Found = Pick<PeekAnswer, "values" | "hits">;

/** A vertex, or else whatever the card would report on. Undefined unless the user has chosen it. */
export function subjectOfPeek(
  state: PanelState,
  { instrumented }: Job,
): VertexId | "card" | undefined {
  const { scene, prints } = instrumented;
  const { pinned, invocation } = state.view;
  if (pinned && hasPicture(scene)) return "card";
  if (scene.kind === "compute") return (invocation ?? !hasPicture(scene)) ? "card" : undefined;
  const [{ geometry }, row] = [scene, litRow(state)];
  if (!geometry || row === undefined || row >= vertexRowCount(geometry)) return undefined;
  return isVertexPrint(at(prints, prints.length - 1)) ? vertexAtRow(geometry, row) : undefined;
}

/** It is asked along with the shot's other questions, so a scene that keeps is at the same step. */
export function peekInquiry(
  state: PanelState,
  shown: Shot,
  read: Read,
): Inquiry<Peeked> | undefined {
  const companion = state.hoverPeek?.companion;
  if (companion?.base !== shown.loaded) return undefined;
  const { id, loaded } = companion;
  const { moment } = shown;
  const subject = subjectOfPeek(state, loaded.job);
  return {
    key: String(id),
    async answer(askShown) {
      if (!subject) return { id };
      const ask: Ask = (question) => askShown((_, signal) => question(loaded.runner, signal));
      try {
        const found = await (subject === "card"
          ? readCard(state, { loaded, moment }, ask, read)
          : readVertex(state, { loaded, moment }, ask, subject));
        const time = followsTime(state) ? moment.time : undefined;
        const frame = moment.step === undefined ? undefined : moment.step + 1;
        return found && { id, answer: { ...found, time, frame } };
      } catch (error) {
        return { id, answer: { failure: messageOf(error) } };
      }
    },
  };
}

async function readCard(
  state: PanelState,
  shot: Shot,
  ask: Ask,
  read: Read,
): Promise<Found | undefined> {
  const reading = await read({ ...state, hovered: undefined }, shot)?.answer(ask);
  if (!reading) return undefined;
  const outcomes = reading.outcomes.slice(-1);
  const { own, between } = at(outcomes, 0);
  const values = valuesOf({ ...reading, outcomes }, state.view.notation);
  return { values, hits: own && !between ? countOf(own) : undefined };
}

async function readVertex(
  { view }: PanelState,
  shot: Shot,
  ask: Ask,
  { vertex, instance }: VertexId,
): Promise<Found | undefined> {
  const { loaded, moment } = shot;
  const [report] =
    (await ask((runner, signal) => runner.vertices(moment, [{ vertex, instance }], signal))) ?? [];
  if (!report) return undefined;
  const { prints } = loaded.job.instrumented;
  const [{ type }, hits] = [at(prints, prints.length - 1), at(report.prints, prints.length - 1)];
  const full = hitsText(type, hits, AT_LENGTH, view.notation);
  const values: PixelValues = {
    ...originOf(shot),
    capped: report.cappedLoops.length > 0,
    prints: [{ brief: full, full, of: { kind: "vertices", vertices: [vertex], instance } }],
  };
  return { values, hits: countOf(hits) };
}

function countOf({ values, dropped }: Hits): number {
  return values.length + dropped;
}
