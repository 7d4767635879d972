import * as vscode from "vscode";
import { SourceError } from "../text/diagnostic";
import { withoutLinks } from "../text/plain";
import { activeShaderEditor, findDocument, isShader } from "./documents";
import { recordFault } from "./faults";

/** Thrown by a command that cannot do what was asked, with the reason for the user. */
export class Refusal extends Error {}

/** What the core finds wrong with the user's text is a reason to refuse. */
export function orRefuse<T>(plan: () => T): T {
  try {
    return plan();
  } catch (error) {
    throw error instanceof SourceError ? new Refusal(error.message) : error;
  }
}

/** A command that did not go through shows why, and gives a calling program the same words. */
export function registerCommand(
  name: string,
  run: (argument: unknown) => Promise<void>,
): vscode.Disposable {
  return vscode.commands.registerCommand(`wgslLens.${name}`, (argument: unknown) =>
    run(argument).then(() => undefined, showFailure),
  );
}

/** Gives the words that it showed. */
export function showFailure(error: unknown): string {
  const isRefusal = error instanceof Refusal;
  const message = isRefusal ? error.message : recordFault(error);
  if (isRefusal) void vscode.window.showWarningMessage(withoutLinks(message));
  else void vscode.window.showErrorMessage(withoutLinks(message));
  return message;
}

/** The shader that a menu named, or else the one being edited, or else the one being previewed. */
export async function requireShader(
  argument: unknown,
  previewed: vscode.TextDocument | undefined,
): Promise<vscode.TextDocument> {
  const document =
    argument instanceof vscode.Uri
      ? await findDocument(argument)
      : (activeShaderEditor()?.document ?? previewed);
  if (!document || !isShader(document)) throw new Refusal("Open a WGSL file first.");
  return document;
}

export function requireShaderEditor(): vscode.TextEditor {
  const editor = activeShaderEditor();
  if (!editor) throw new Refusal("Put the cursor in a WGSL file first.");
  return editor;
}
