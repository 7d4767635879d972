import * as vscode from "vscode";
import type { PreviewSettings } from "../protocol/state";
import { readSettings } from "./settings";

interface Choice extends vscode.QuickPickItem {
  readonly engine: PreviewSettings["engine"];
}

const CHOICES: readonly Choice[] = [
  { engine: "auto", label: "GPU", detail: "Falls back on the CPU where WebGPU has no adapter." },
  { engine: "cpu", label: "CPU", detail: "The same bits on every machine, and what proofs bound." },
];

/** Changes the setting where it is now decided, so that the choice takes effect. */
export async function chooseEngine(): Promise<void> {
  const { engine } = readSettings();
  const chosen = await vscode.window.showQuickPick(
    CHOICES.map((own) => ({ ...own, description: own.engine === engine ? "chosen" : undefined })),
    { placeHolder: "What should draw the preview and compute its values?" },
  );
  if (!chosen) return;
  const section = vscode.workspace.getConfiguration("wgslLens");
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const target = section.inspect("engine")?.workspaceValue === undefined ? Global : Workspace;
  await section.update("engine", chosen.engine, target);
}

/** The manual is in the package, so this needs no network. */
export async function explainWebGpu(extensionUri: vscode.Uri): Promise<void> {
  const page = vscode.Uri.joinPath(extensionUri, "docs/webgpu.md");
  await vscode.commands.executeCommand("markdown.showPreview", page);
}
