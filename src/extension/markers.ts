import * as vscode from "vscode";
import { type Source, ownSpan } from "../dialects/source";
import type { Diagnostic, Severity } from "../text/diagnostic";
import type { Span } from "../text/span";
import { toRange } from "./documents";

const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

export interface Finding extends Diagnostic {
  /** Other places that explain it. */
  readonly notes?: readonly Diagnostic[];
}

/** A GPU's compiler explains an error or a warning in the `info` messages that follow it. */
export function gatherNotes(diagnostics: readonly Diagnostic[]): Finding[] {
  const findings: (Diagnostic & { notes: Diagnostic[] })[] = [];
  for (const diagnostic of diagnostics) {
    const last = findings.at(-1);
    const isNote = diagnostic.severity === "info" && last && last.severity !== "info";
    if (isNote) last.notes.push(diagnostic);
    else findings.push({ ...diagnostic, notes: [] });
  }
  return findings;
}

/** What is said twice of one place is shown once. The source must be the document's present text. */
export function toMarkers(
  document: vscode.TextDocument,
  source: Source,
  findings: readonly Finding[],
): vscode.Diagnostic[] {
  const rangeOf = (span: Span): vscode.Range => toRange(document, ownSpan(source, span));
  const distinct = new Map(
    findings.map((found) => [`${ownSpan(source, found.span).start} ${found.message}`, found]),
  );
  return [...distinct.values()].map(({ span, message, severity, notes }) => {
    const marker = new vscode.Diagnostic(rangeOf(span), message, SEVERITIES[severity]);
    marker.source = "WGSL Lens";
    marker.relatedInformation = notes?.map((note) => {
      const location = new vscode.Location(document.uri, rangeOf(note.span));
      return new vscode.DiagnosticRelatedInformation(location, note.message);
    });
    return marker;
  });
}
