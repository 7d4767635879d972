import * as vscode from "vscode";
import type { PreviewSettings } from "../protocol/state";
import { DEFAULT_LOOP_LIMIT, MAX_LOOP_LIMIT } from "../scene/scene";

export interface Settings extends PreviewSettings {
  readonly loopLimit: number;
  readonly inlineValues: boolean;
  readonly functionCodeLens: boolean;
  readonly diagnostics: "previewed" | "always";
}

/** VS Code underlines a value that breaks the manifest's schema, but still hands it over. */
export function readSettings(): Settings {
  const section = vscode.workspace.getConfiguration("wgslLens");
  const wholeNumber = (name: keyof Settings, fallback: number, max: number): number => {
    const value = section.get(name);
    return typeof value === "number" ? Math.min(Math.max(Math.round(value), 1), max) : fallback;
  };
  return {
    digitScale: wholeNumber("digitScale", 3, 12),
    engine: section.get("engine") === "cpu" ? "cpu" : "auto",
    loopLimit: wholeNumber("loopLimit", DEFAULT_LOOP_LIMIT, MAX_LOOP_LIMIT),
    inlineValues: section.get("inlineValues") !== false,
    functionCodeLens: section.get("functionCodeLens") !== false,
    diagnostics: section.get("diagnostics") === "always" ? "always" : "previewed",
  };
}

export function onDidChangeSetting(
  name: keyof Settings | "folders" | "libraries",
  listener: () => void,
): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration(`wgslLens.${name}`)) listener();
  });
}
