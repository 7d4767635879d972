import * as vscode from "vscode";
import { locationOf } from "../../dialects/places";
import type { PrintInfo } from "../../prints/print";
import type { ProofReport, RangeText, Remark, VerdictRemark } from "../../protocol/proofs";
import type { Shader } from "../../shader/prepare";
import type { Location } from "../../text/lines";
import { SHADERS, rangeAt } from "../documents";
import { tailOfLine, textAfterLine } from "../line-ends";
import { MARKER_SOURCE, type Marker, showMarkers } from "../markers";
import { onDidChangeSetting, readSettings } from "../settings";
import { Gutter, iconOf } from "./gutter";

type PrintRange = RangeText & PrintInfo;

interface Shown {
  readonly verdicts: readonly (VerdictRemark & Location)[];
  readonly ranges: readonly PrintRange[];
}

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

  /** The report must be about the shader's present text. */
  show({ source, prints }: Shader, report: ProofReport): void {
    const placed = <T extends Remark>(own: T): T & Location => ({
      ...own,
      ...locationOf(source, own.span),
    });
    const verdicts = report.verdicts.map(placed);
    const ranges = prints.flatMap((print, index) => {
      const range = report.ranges[index];
      return range ? { ...print, ...range } : [];
    });
    this.shown = { verdicts, ranges };
    const { Error: error, Warning: warning, Hint: hint } = vscode.DiagnosticSeverity;
    const refutations = verdicts
      .filter(({ verdict }) => verdict === "refuted")
      .map((own) => markerOf(own, own.kind === "assert" ? error : warning, own.kind));
    const hints = report.hints.map((own) => markerOf(placed(own), hint));
    showMarkers(this.problems, [...refutations, ...hints]);
    this.decorate();
  }

  clear(): void {
    if (!this.shown) return;
    this.shown = undefined;
    this.problems.clear();
    this.decorate();
  }

  verdictsOn(document: vscode.TextDocument, line: number): Shown["verdicts"] {
    return this.shownIn(document).verdicts.filter((own) => own.line === line + 1);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private shownIn({ uri }: vscode.TextDocument): Shown {
    const { verdicts = [], ranges = [] } = this.shown ?? {};
    const isHere = ({ file }: { file: string }): boolean => file === uri.toString();
    return { verdicts: verdicts.filter(isHere), ranges: ranges.filter(isHere) };
  }

  private decorate(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      this.gutter.decorate(editor, this.shownIn(document).verdicts);
      const ranges = readSettings().inlineValues ? this.shownIn(document).ranges : [];
      const decorations = [...new Set(ranges.map(({ line }) => line))].map((line) =>
        textAfterLine(document, line, briefText(ranges.filter((own) => own.line === line))),
      );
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
      const isHere = own.verdict !== "refuted" && rangeAt(own).contains(position);
      if (isHere && iconOf(own)) markdown.appendText(`${own.text.replaceAll("`", "")}\n`);
    }
    const isInComment = tailOfLine(document, position).contains(position);
    const ranges = this.shownIn(document).ranges.filter(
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
  remark: Remark & Location,
  severity: vscode.DiagnosticSeverity,
  code?: string,
): Marker {
  const marker = new vscode.Diagnostic(rangeAt(remark), remark.text, severity);
  [marker.source, marker.code] = [MARKER_SOURCE, code];
  return [remark.file, marker];
}
