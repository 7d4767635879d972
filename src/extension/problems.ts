import * as vscode from "vscode";
import type { Analyses } from "./analyses";
import type { Analysis } from "./analysis";
import { isShader, sameUri } from "./documents";
import { type Finding, type Marker, showMarkers, toMarkers } from "./markers";
import { onDidChangeSetting, readSettings } from "./settings";

/** Keeps the Problems view true of the text as it stands. */
export class Problems implements vscode.Disposable {
  private readonly collection = vscode.languages.createDiagnosticCollection("wgslLens");
  /** What running a shader brought to light. It expires with the analysis that was run. */
  private readonly findings = new WeakMap<Analysis, readonly Finding[]>();
  private readonly subscriptions: vscode.Disposable;
  /** By shader. Some may be in the files that it brings in. */
  private readonly markers = new Map<vscode.TextDocument, readonly Marker[]>();
  private previewed?: vscode.TextDocument;
  private diagnosed = new Set<vscode.TextDocument>();

  constructor(private readonly analyses: Analyses) {
    const chooseDocuments = (): void => {
      this.chooseDocuments();
    };
    this.subscriptions = vscode.Disposable.from(
      this.collection,
      analyses.onDidExpire((document) => {
        if (this.markers.delete(document)) this.show();
      }),
      analyses.onDidSettle((document) => {
        this.publish(document);
      }),
      vscode.workspace.onDidOpenTextDocument(chooseDocuments),
      vscode.workspace.onDidCloseTextDocument(chooseDocuments),
      vscode.window.tabGroups.onDidChangeTabs(chooseDocuments),
      onDidChangeSetting("diagnostics", chooseDocuments),
    );
    chooseDocuments();
  }

  setPreviewed(document: vscode.TextDocument | undefined): void {
    const before = this.previewed;
    this.previewed = document;
    this.chooseDocuments();
    this.publish(before);
    this.publish(document);
  }

  setFindings(analysis: Analysis, findings: readonly Finding[]): void {
    this.findings.set(analysis, findings);
    this.publish(this.previewed);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private chooseDocuments(): void {
    const isAlways = readSettings().diagnostics === "always";
    const isWanted = (document: vscode.TextDocument): boolean =>
      isShader(document) && (document === this.previewed || (isAlways && hasTab(document)));
    const before = this.diagnosed;
    this.diagnosed = new Set(vscode.workspace.textDocuments.filter(isWanted));
    for (const document of before) {
      if (!this.diagnosed.has(document)) this.markers.delete(document);
    }
    this.show();
    for (const document of this.diagnosed) {
      if (!before.has(document)) this.publish(document);
    }
  }

  private publish(document: vscode.TextDocument | undefined): void {
    if (!document || !this.diagnosed.has(document)) return;
    const analysis = this.analyses.of(document);
    if (analysis.isWaiting) return;
    const diagnostics = [...analysis.diagnostics];
    if (document === this.previewed) {
      // The shader is sound. It is only the preview that cannot go on.
      if (analysis.obstacle) diagnostics.push({ ...analysis.obstacle, severity: "warning" });
      diagnostics.push(...(this.findings.get(analysis) ?? []));
    }
    this.markers.set(document, toMarkers(analysis.source, diagnostics));
    this.show();
  }

  /** A file that the previewed shader brings in is judged as part of it, and not alone. */
  private show(): void {
    const { previewed, analyses } = this;
    const shown = [...this.markers].flatMap(([{ uri }, markers]) =>
      previewed && analyses.bringsIn(previewed, uri) ? [] : markers,
    );
    showMarkers(this.collection, shown);
  }
}

/** Source control and other extensions open documents too, which the user never sees. */
function hasTab({ uri }: vscode.TextDocument): boolean {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .some(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, uri));
}
