import { toProblem, writtenNames } from "../dialects/places";
import { toPortable } from "../dialects/portable";
import { type Source, readSource } from "../dialects/source";
import { instrument } from "../instrument/instrument";
import type { Job } from "../protocol/panel";
import { NO_SUPPLIES } from "../scene/supplies";
import { type Prepared, type ShaderRequest, prepare } from "../shader/prepare";
import type { Diagnostic, Problem } from "../text/diagnostic";
import { recordFault } from "./faults";

/** What the core made of one version of a document. */
export interface Analysis extends Prepared {
  readonly request: ShaderRequest;
  /** The entry points, and then the plain functions while one is previewed. Absent if the text has an error. */
  readonly entries?: readonly string[];
  /** Set while a file that it needs is being read. Another analysis follows. */
  readonly isWaiting?: boolean;
}

/** Never throws: a bug in the core becomes an error at the top of the file. */
export function analyzeRequest(request: ShaderRequest, linked?: Source): Analysis {
  try {
    const prepared = prepare(request, linked);
    const { program, entryPoints, functions = [] } = prepared;
    const listed = functions.some((name) => name === request.entry) ? functions : [];
    const entries = program && [...entryPoints.map(({ name }) => name), ...listed];
    const isEntryGone = request.entry !== undefined && entries?.includes(request.entry) === false;
    // A lens gives the name as it is written, which linking may have changed.
    const entry = functions.find((name) => writtenNames(prepared.source, name) === request.entry);
    if (isEntryGone) return analyzeRequest({ ...request, entry }, linked);
    return { ...prepared, request, entries };
  } catch (error) {
    const diagnostics = [faultIn(request.file, error)];
    return {
      ...NO_SUPPLIES,
      request,
      source: readSource(request.file, ""),
      entryPoints: [],
      diagnostics,
    };
  }
}

/** What an engine needs to draw the shader, or else the first reason why none can. */
export function planJob(analysis: Analysis): { job?: Job; problem?: Problem } {
  const { request, source, shader, diagnostics, obstacle } = analysis;
  if (!shader) {
    const reason = diagnostics.find(({ severity }) => severity === "error") ?? obstacle;
    return { problem: reason && toProblem(source, reason) };
  }
  try {
    return { job: { request, instrumented: instrument(shader), linked: toPortable(source) } };
  } catch (error) {
    return { problem: toProblem(source, faultIn(request.file, error)) };
  }
}

function faultIn(file: string, error: unknown): Diagnostic {
  return { severity: "error", message: recordFault(error), span: { file, start: 0, end: 0 } };
}
