import * as vscode from "vscode";
import type { Analyses } from "../analyses";
import { sourceOf } from "../document-text";
import { isShader } from "../documents";
import { hasPrints } from "./remove";

/**
 * Tells the menus which files have a print to remove. It cannot go by the cursor or the active
 * editor: a right-click moves both, and opens its menu before the extension host hears of it.
 */
export function trackFilesWithPrints(analyses: Analyses): vscode.Disposable {
  const update = (): void => {
    const uris = vscode.window.visibleTextEditors
      .filter(({ document }) => isShader(document) && hasPrints(sourceOf(document)))
      .map(({ document }) => document.uri);
    void vscode.commands.executeCommand("setContext", "wgslLens.filesWithPrints", uris);
  };
  update();
  return vscode.Disposable.from(
    analyses.onDidSettle(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
  );
}
