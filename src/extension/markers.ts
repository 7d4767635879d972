import * as vscode from "vscode";
import { toProblem } from "../dialects/places";
import type { Source } from "../dialects/source";
import type { Diagnostic, Severity } from "../text/diagnostic";
import { rangeAt } from "./documents";

/** What the Problems view names as the source of ours. */
export const MARKER_SOURCE = "WGSL Lens";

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

/** A marker, and the file that it is in. */
export type Marker = readonly [file: string, marker: vscode.Diagnostic];

export function toMarkers(source: Source, findings: readonly Finding[]): Marker[] {
  return findings.map((finding) => {
    const problem = toProblem(source, finding);
    const marker = new vscode.Diagnostic(
      rangeAt(problem),
      problem.message,
      SEVERITIES[problem.severity],
    );
    marker.source = MARKER_SOURCE;
    marker.relatedInformation = finding.notes?.map((note) => {
      const own = toProblem(source, note);
      const location = new vscode.Location(vscode.Uri.parse(own.file), rangeAt(own));
      return new vscode.DiagnosticRelatedInformation(location, own.message);
    });
    return [problem.file, marker];
  });
}

/** Makes these all that the collection holds. What is said twice of one place is shown once. */
export function showMarkers(
  collection: vscode.DiagnosticCollection,
  markers: readonly Marker[],
): void {
  const byFile = new Map<string, Map<string, vscode.Diagnostic>>();
  for (const [file, marker] of markers) {
    const { line, character } = marker.range.start;
    const own = byFile.get(file) ?? new Map<string, vscode.Diagnostic>();
    byFile.set(file, own.set(`${line} ${character} ${marker.message}`, marker));
  }
  for (const [uri] of [...collection]) if (!byFile.has(uri.toString())) collection.delete(uri);
  for (const [file, own] of byFile) collection.set(vscode.Uri.parse(file), [...own.values()]);
}
