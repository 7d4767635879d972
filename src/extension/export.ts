import * as vscode from "vscode";
import { toProblem } from "../dialects/places";
import { choosePrints } from "../export/choose";
import { exportDigits, isExportablePixel } from "../export/digits";
import type { Exported } from "../export/exported";
import { exportSqueezed } from "../export/squeezed";
import type { Print } from "../prints/print";
import type { ViewState } from "../protocol/state";
import type { Pixel } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { SourceError } from "../text/diagnostic";
import { withoutIcons, withoutLinks } from "../text/plain";
import { DEFAULT_FACTOR } from "../values/squeeze";
import { planJob } from "./analysis";
import { Refusal } from "./commands";
import { editorsOf } from "./documents";
import type { Shaders } from "./preview/conversation";
import { problemText } from "./problem-text";
import { askFactor } from "./squeezed-colours";

/** Asks what to export, and opens it as a new, unsaved file. */
export async function exportShader(
  document: vscode.TextDocument,
  { analyses, views }: Shaders,
): Promise<void> {
  const analysis = await analyses.whenRead(document);
  const { shader, source } = analysis;
  if (!shader) {
    const { problem } = planJob(analysis);
    throw new Refusal(
      `This shader cannot be exported. ${problem ? problemText(problem, source.file) : ""}`,
    );
  }
  let exported: Exported | undefined;
  try {
    exported = await askAndExport(shader, views.get(document.uri));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const { message, span } = error;
    const problem = toProblem(source, { severity: "error", message, span });
    throw new Refusal(problemText(problem, source.file));
  }
  if (!exported) return;
  const opened = await vscode.workspace.openTextDocument({
    language: "wgsl",
    content: exported.text,
  });
  await vscode.window.showTextDocument(opened, editorsOf(document)[0]?.viewColumn);
  const warnings = exported.diagnostics.map((own) => toProblem(source, own).message);
  if (warnings.length > 0) void vscode.window.showWarningMessage(withoutLinks(warnings.join(" ")));
}

async function askAndExport(shader: Shader, view: ViewState): Promise<Exported | undefined> {
  // This throws before any question is asked, if no print can be exported.
  const { prints: exportable } = choosePrints(shader, []);
  const choices: (vscode.QuickPickItem & { print?: Print })[] = [
    { label: "Digits", description: "every printed value, at one pixel" },
    ...exportable
      .filter(({ type }) => type.kind === "scalar" || type.kind === "vector")
      .map((print) => ({
        label: "Squeeze encoding",
        description: `${withoutIcons(print.expression)} (line ${print.line}), at every pixel`,
        print,
      })),
  ];
  const choice = await vscode.window.showQuickPick(choices, {
    title: "Export Instrumented Shader",
    matchOnDescription: true,
  });
  if (!choice) return undefined;
  if (choice.print) {
    const factor = await askFactor(view.value?.factor ?? DEFAULT_FACTOR);
    return factor === undefined ? undefined : exportSqueezed(shader, choice.print, factor);
  }
  const text = await vscode.window.showInputBox({
    title: "The Pixel in Your Own App",
    prompt:
      "X, Y from the top left. It is a constant in the exported file, so you can change it there.",
    value: (view.pinned ?? [200, 200]).join(", "),
    validateInput: (typed) =>
      readPixel(typed) ? undefined : "Write two whole numbers, such as 400, 300.",
  });
  const pixel = readPixel(text ?? "");
  return pixel && exportDigits(shader, pixel);
}

function readPixel(text: string): Pixel | undefined {
  const [, x, y] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text) ?? [];
  const pixel = [Number(x), Number(y)] as const;
  return isExportablePixel(pixel) ? pixel : undefined;
}
