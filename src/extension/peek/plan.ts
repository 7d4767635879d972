import type * as vscode from "vscode";
import { linkedLine, linkedSpan, placeOf, writtenFile } from "../../dialects/places";
import type { Source } from "../../dialects/source";
import { peekAt, peekOnLine } from "../../prints/peek";
import type { StagedPrint } from "../../prints/print";
import type { PrintRequest } from "../../prints/resolve";
import type { Job } from "../../protocol/panel";
import { type Analysis, analyzeRequest, planJob } from "../analysis";
import { toRange, toSpan } from "../documents";

export interface PlannedPeek {
  readonly job: Job;
  readonly print: StagedPrint;
  /** The text whose value it is. */
  readonly range: vscode.Range;
}

/** The expression at a point or round a selection, if the document's present text is in the shader. */
export function requestAt(
  { shader }: Analysis,
  document: vscode.TextDocument,
  range: vscode.Range,
): PrintRequest | undefined {
  if (!shader || !holds(shader.source, document)) return undefined;
  const span = linkedSpan(shader.source, toSpan(document, range));
  return span && peekAt(shader.program, shader.source, span);
}

/** What is selected, or else what the cursor's line declares, assigns, tests or returns. */
export function requestAtCursor(
  analysis: Analysis,
  { document, selection }: vscode.TextEditor,
): PrintRequest | undefined {
  const { source } = analysis;
  const selected = selection.isEmpty ? undefined : requestAt(analysis, document, selection);
  if (selected ?? !holds(source, document)) return selected;
  const line = linkedLine(source, document.uri.toString(), selection.active.line + 1);
  return line === undefined ? undefined : peekOnLine(source, source.lines.start(line));
}

/** Undefined if it cannot be printed, or is in code that the scene never runs. */
export function planPeek(
  { request, shader }: Analysis,
  document: vscode.TextDocument,
  peek: PrintRequest,
): PlannedPeek | undefined {
  const analysis = analyzeRequest({ ...request, peek });
  const { job } = planJob(analysis);
  const print = shader && job?.instrumented.prints[shader.prints.length];
  if (!job || !print || print.stages.length === 0) return undefined;
  return { job, print, range: toRange(document, placeOf(analysis.source, peek.span)) };
}

export function holds(source: Source, document: vscode.TextDocument): boolean {
  return writtenFile(source, document.uri.toString())?.text === document.getText();
}
