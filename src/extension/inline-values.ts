import * as vscode from "vscode";
import { withoutMarkdown } from "../text/plain";
import { SHADERS } from "./documents";
import { tailOfLine, textAfterLine } from "./line-ends";
import { onDidChangeSetting, readSettings } from "./settings";
import type { LineValues } from "./value-text";

/** Shows printed values at the ends of their lines, and at length in a hover. */
export class InlineValues implements vscode.Disposable {
  private shown?: readonly LineValues[];

  private readonly decoration = vscode.window.createTextEditorDecorationType({
    after: {
      margin: "0 0 0 2ch",
      // The debugger's own colour for these is too faint to read long numbers in.
      color: new vscode.ThemeColor("editor.foreground"),
      backgroundColor: new vscode.ThemeColor("editor.inlineValuesBackground"),
    },
  });

  private readonly subscriptions = vscode.Disposable.from(
    this.decoration,
    vscode.languages.registerHoverProvider(SHADERS, {
      provideHover: (document, position) => this.hoverAt(document, position),
    }),
    vscode.window.onDidChangeVisibleTextEditors(() => {
      this.decorate();
    }),
    onDidChangeSetting("inlineValues", () => {
      this.decorate();
    }),
  );

  show(lines: readonly LineValues[]): void {
    this.shown = lines;
    this.decorate();
  }

  clear(): void {
    if (!this.shown) return;
    this.shown = undefined;
    this.decorate();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private linesOf(document: vscode.TextDocument): readonly LineValues[] {
    const [{ shown = [] }, own] = [this, document.uri.toString()];
    return readSettings().inlineValues ? shown.filter(({ file }) => file === own) : [];
  }

  private decorate(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const decorations = this.linesOf(editor.document).map(({ line, brief }) =>
        textAfterLine(editor.document, line, brief),
      );
      editor.setDecorations(this.decoration, decorations);
    }
  }

  /** Over the comment and the values after it. The code is left to other extensions' hovers. */
  private hoverAt(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): vscode.Hover | undefined {
    const values = this.linesOf(document).find(({ line }) => line === position.line + 1);
    const comment = tailOfLine(document, position);
    if (!values || !comment.contains(position)) return undefined;
    const markdown = new vscode.MarkdownString()
      .appendCodeblock(values.full.join("\n"), "wgsl")
      .appendMarkdown(withoutMarkdown(values.origin));
    return new vscode.Hover(markdown, comment);
  }
}
