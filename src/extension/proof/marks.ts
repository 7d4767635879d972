import * as vscode from "vscode";
import type { PrintInfo } from "../../prints/print";
import type { ProofReport, RangeText, Remark } from "../../protocol/proofs";
import { SHADERS, toRange } from "../documents";
import { onDidChangeSetting, readSettings } from "../settings";
import { Gutter, iconOf } from "./gutter";

interface Shown extends ProofReport {
  readonly document: vscode.TextDocument;
  readonly prints: readonly PrintInfo[];
}

type PrintRange = RangeText & PrintInfo;

/** Shows a proof in the editor: verdicts in the gutter, refutations in Problems, ranges and hints. */
export class ProofMarks implements vscode.Disposable {
  private shown?: Shown;
  private readonly gutter: Gutter;
  private readonly problems = vscode.languages.createDiagnosticCollection("wgslLens.proof");
  private readonly rangeType = vscode.window.createTextEditorDecorationType({
    after: { margin: "0 0 0 2ch", color: new vscode.ThemeColor("editorCodeLens.foreground") },
  });
  private readonly subscriptions: vscode.Disposable;

  constructor(extensionUri: vscode.Uri) {
    const decorate = (): void => {
      this.decorate();
    };
    this.gutter = new Gutter(extensionUri);
    this.subscriptions = vscode.Disposable.from(
      this.gutter,
      this.problems,
      this.rangeType,
      vscode.languages.registerHoverProvider(SHADERS, {
        provideHover: (document, position) => this.hoverAt(document, position),
      }),
      vscode.window.onDidChangeVisibleTextEditors(decorate),
      onDidChangeSetting("inlineValues", decorate),
    );
  }

  /** The report must be about the document's present text. */
  show(document: vscode.TextDocument, prints: readonly PrintInfo[], report: ProofReport): void {
    this.shown = { document, prints, ...report };
    const { Error: error, Warning: warning, Hint: hint } = vscode.DiagnosticSeverity;
    const refutations = report.verdicts
      .filter(({ verdict }) => verdict === "refuted")
      .map((own) => markerOf(document, own, own.kind === "assert" ? error : warning, own.kind));
    const hints = report.hints.map((own) => markerOf(document, own, hint));
    this.problems.set(document.uri, [...refutations, ...hints]);
    this.decorate();
  }

  clear(): void {
    if (!this.shown) return;
    this.shown = undefined;
    this.problems.clear();
    this.decorate();
  }

  verdictsOn(document: vscode.TextDocument, line: number): ProofReport["verdicts"] {
    const { verdicts = [] } = this.shownIn(document) ?? {};
    return verdicts.filter(({ span }) => document.positionAt(span.start).line === line);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private shownIn(document: vscode.TextDocument): Shown | undefined {
    return this.shown?.document === document ? this.shown : undefined;
  }

  private rangesIn(document: vscode.TextDocument): PrintRange[] {
    const { prints = [], ranges = [] } = this.shownIn(document) ?? {};
    return prints.flatMap((print, index) => (ranges[index] ? { ...print, ...ranges[index] } : []));
  }

  private decorate(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      this.gutter.decorate(editor, this.shownIn(document)?.verdicts ?? []);
      const ranges = readSettings().inlineValues ? this.rangesIn(document) : [];
      const decorations = [...new Set(ranges.map(({ line }) => line))].map((line) => {
        const { end } = document.lineAt(line - 1).range;
        const contentText = briefText(ranges.filter((own) => own.line === line));
        return { range: new vscode.Range(end, end), renderOptions: { after: { contentText } } };
      });
      editor.setDecorations(this.rangeType, decorations);
    }
  }

  /** A refutation has the hover of its problem. */
  private hoverAt(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): vscode.Hover | undefined {
    const markdown = new vscode.MarkdownString();
    for (const own of this.verdictsOn(document, position.line)) {
      const isHere = own.verdict !== "refuted" && toRange(document, own.span).contains(position);
      if (isHere && iconOf(own)) markdown.appendText(`${own.text.replaceAll("`", "")}\n`);
    }
    const isInComment = position.character >= document.lineAt(position).text.search(/\/\/|$/);
    const ranges = this.rangesIn(document).filter(
      ({ line }) => isInComment && line === position.line + 1,
    );
    if (ranges.length > 0) {
      markdown.appendCodeblock(
        ranges.map(({ expression, full }) => `${expression}: ${full}`).join("\n"),
        "wgsl",
      );
      markdown.appendText([...new Set(ranges.map(({ covers }) => covers))].join("\n"));
    }
    return markdown.value ? new vscode.Hover(markdown) : undefined;
  }
}

/** A caveat comes first, since the edge of the editor may hide the end. */
function briefText(ranges: readonly PrintRange[]): string {
  const texts = ranges.map(({ expression, brief, over }, index) => {
    const covered = ranges[index + 1]?.over === over ? "" : ` over ${over}`;
    return (ranges.length > 1 ? `${expression}: ` : "") + brief + covered;
  });
  const caveat = ranges.some(({ mayCapLoop }) => mayCapLoop) ? "(a loop may be stopped) " : "";
  return caveat + texts.join("; ");
}

function markerOf(
  document: vscode.TextDocument,
  { span, text }: Remark,
  severity: vscode.DiagnosticSeverity,
  code?: string,
): vscode.Diagnostic {
  const marker = new vscode.Diagnostic(toRange(document, span), text, severity);
  [marker.source, marker.code] = ["WGSL Lens", code];
  return marker;
}
