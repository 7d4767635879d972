import { pageAround } from "../../src/report/pages";
import { cellsOf, rangeOf, sheetPage, sheetsOf } from "../../src/report/sheets";
import { outcomesAt, outcomesIn } from "../../src/report/at-pixel";
import { cornersOf, vertexAtRow, vertexRowCount } from "../../src/report/vertices";
import { times } from "../../src/text/lists";
import { chosenInvocation, chosenPixel, tabledGeometry } from "../derived";
import type { Runner } from "../engine/engine";
import { peekInquiry } from "../peek/inquiry";
import type { Answers, Choice, PanelState, Reading, Shot } from "../state";
import { isSheetOpen, isVertexTableOpen, sheetKey, VERTEX_TABLE } from "../tables/places";
import { colorsInquiry, valueInquiry } from "../values/inquiries";

/** Puts one question to a shot's runner. It gives nothing once the answer is no longer wanted. */
export type Ask = <T>(
  question: (runner: Runner, signal: AbortSignal) => Promise<T | undefined>,
) => Promise<T | undefined>;

/** What the panel wants to know of a shot. Two with the same key have the same answer. */
export interface Inquiry<Answer> {
  readonly key: string;
  readonly answer: (ask: Ask) => Promise<Answer | undefined>;
}

type Inquiries = {
  readonly [Name in keyof Answers]-?: (
    state: PanelState,
    shot: Shot,
  ) => Inquiry<NonNullable<Answers[Name]>> | undefined;
};

export const INQUIRIES: Inquiries = {
  reading(state, shot) {
    const choice = chosenPixel(state, shot);
    if (choice)
      return { key: JSON.stringify(choice), answer: (ask) => readPixel(ask, shot, choice) };
    const invocation = chosenInvocation(state, shot);
    const { scene, prints } = shot.loaded.job.instrumented;
    if (!invocation || scene.kind !== "compute") return undefined;
    return {
      key: invocation.join(),
      async answer(ask) {
        const report = await ask((runner, signal) =>
          runner.invocation(shot.moment, invocation, signal),
        );
        if (!report) return undefined;
        const outcomes = outcomesIn(scene, prints, invocation, report);
        return { shot, invocation, outcomes, cappedLoops: report.cappedLoops };
      },
    };
  },

  peeked: (state, shot) => peekInquiry(state, shot, INQUIRIES.reading),
  value: valueInquiry,
  colors: colorsInquiry,

  vertexPage(state, { loaded, moment }) {
    const geometry = tabledGeometry(loaded);
    if (!geometry || !isVertexTableOpen(state)) return undefined;
    const page = pageAround(state.tables[VERTEX_TABLE]?.row ?? 0, vertexRowCount(geometry));
    return {
      key: String(page.start),
      async answer(ask) {
        const ids = times(page.count, (row) => vertexAtRow(geometry, page.start + row));
        const vertices = await ask((runner, signal) => runner.vertices(moment, ids, signal));
        return vertices && { page, vertices };
      },
    };
  },

  sheetPages(state, { loaded, moment }) {
    const { scene } = loaded.job.instrumented;
    const wanted = sheetsOf(scene).flatMap((sheet, index) => {
      const key = sheetKey(sheet);
      const page = sheetPage(sheet, state.tables[key]?.row ?? 0, moment);
      return isSheetOpen(state, scene, sheet, index) ? { key, sheet, page } : [];
    });
    if (wanted.length === 0) return undefined;
    return {
      key: wanted.map(({ key, page }) => `${key} ${page.start}`).join(),
      async answer(ask) {
        const pages = await Promise.all(
          wanted.map(async ({ key, sheet, page }) => {
            const range = rangeOf(sheet, page);
            const bytes = await ask((runner, signal) => runner.readBuffer(moment, range, signal));
            return bytes && ([key, { page, cells: cellsOf(sheet, page, bytes) }] as const);
          }),
        );
        return pages.every((page) => page !== undefined) ? new Map(pages) : undefined;
      },
    };
  },
};

async function readPixel(ask: Ask, shot: Shot, choice: Choice): Promise<Reading | undefined> {
  const [{ loaded, moment }, { pixel }] = [shot, choice];
  const { scene, prints } = loaded.job.instrumented;
  const report = await ask((runner, signal) => runner.probe(moment, pixel, signal));
  if (!report) return undefined;
  const [geometry, fragment] = [tabledGeometry(loaded), report.coverage?.fragments[0]];
  const ids = geometry && fragment && cornersOf(geometry, fragment);
  const corners = ids && (await ask((runner, signal) => runner.vertices(moment, ids, signal)));
  if (ids && !corners) return undefined;
  const loops = [report, ...(corners ?? [])].flatMap(({ cappedLoops }) => cappedLoops);
  return {
    shot,
    probed: { ...choice, report, corners },
    invocation: report.writer?.invocation,
    outcomes: outcomesAt(scene, prints, moment, { pixel, report, corners }),
    cappedLoops: [...new Set(loops)],
  };
}
