import * as vscode from "vscode";
import { loadShader } from "../api/main";
import type { WgslLens } from "../api/wgsl-lens";
import type { ShaderRequest } from "../shader/prepare";
import { Analyses } from "./analyses";
import { registerCommand, requireShader, requireShaderEditor } from "./commands";
import { Debugger } from "./debug/debugger";
import { threadStarter } from "./debug/start-thread";
import { chooseEngine, explainWebGpu } from "./engine";
import { exportShader } from "./export";
import { log } from "./faults";
import { registerUndeclaredFixes } from "./fixes/register";
import { chooseFunction, registerFunctionLenses } from "./function-lenses";
import { registerAnnotationHelp } from "./help/annotations";
import { openExample } from "./help/examples";
import { InlineValues } from "./inline-values";
import { saveInputs } from "./inputs/save";
import { InstrumentedDocuments } from "./instrumented-documents";
import { Preview } from "./preview/preview";
import { addPrints } from "./prints/add";
import { trackFilesWithPrints } from "./prints/menu";
import { removeAllPrints, removePrint } from "./prints/remove";
import { Problems } from "./problems";
import { registerAllowFixes } from "./proof/allow";
import { addAssertion } from "./proof/assert";
import { ProofMarks } from "./proof/marks";
import { decodeSqueezed } from "./squeezed-colours";
import { Views } from "./views";

export function activate({
  extensionUri,
  subscriptions,
  workspaceState,
}: vscode.ExtensionContext): WgslLens {
  const views = new Views(workspaceState);
  const analyses = new Analyses(views);
  const problems = new Problems(analyses);
  const inlineValues = new InlineValues();
  const proofMarks = new ProofMarks(extensionUri);
  const instrumented = new InstrumentedDocuments(analyses);
  const debug = new Debugger({ analyses, views }, threadStarter(extensionUri), (uri) =>
    wholeAt(uri),
  );
  const preview = new Preview(
    extensionUri,
    { analyses, views },
    { problems, inlineValues, proofMarks, debug },
  );
  const shaderAt = (uri: unknown): Promise<vscode.TextDocument> =>
    requireShader(uri, preview.document);
  const wholeAt = async (uri: unknown): Promise<vscode.TextDocument> =>
    preview.shaderOf(await shaderAt(uri));
  /** Runs a command that edits the active file, and gives the shader that the file is part of. */
  const editing = async (
    edit: (editor: vscode.TextEditor, request: ShaderRequest) => Promise<void>,
  ): Promise<vscode.TextDocument> => {
    const editor = requireShaderEditor();
    const shader = preview.shaderOf(editor.document);
    await edit(editor, (await analyses.whenRead(shader)).request);
    return shader;
  };

  subscriptions.push(
    preview,
    debug,
    instrumented,
    inlineValues,
    proofMarks,
    problems,
    analyses,
    views,
    log,
    trackFilesWithPrints(analyses),
    registerAllowFixes(proofMarks),
    registerUndeclaredFixes(analyses),
    registerCommand("openPreview", async (uri) => {
      preview.open(await shaderAt(uri));
    }),
    registerAnnotationHelp(analyses),
    registerCommand("openExample", async (name) => {
      const example = await openExample(extensionUri, name);
      if (example) preview.open(example);
    }),
    registerFunctionLenses(),
    registerCommand("previewFunction", async (target) => {
      const chosen = await chooseFunction(target);
      if (chosen) preview.showFunction(...chosen);
    }),
    registerCommand("showProof", async (uri) => {
      preview.showProof(await wholeAt(uri));
    }),
    registerCommand("showHazards", async (uri) => {
      preview.showChart(await wholeAt(uri), "hazards");
    }),
    registerCommand("showDifferences", async (uri) => {
      preview.showChart(await wholeAt(uri), "differences");
    }),
    registerCommand("savePicture", () => preview.save("picture")),
    registerCommand("saveValue", () => preview.save("value")),
    registerCommand("saveProof", () => preview.save("proof")),
    registerCommand("chooseEngine", chooseEngine),
    registerCommand("explainWebGpu", () => explainWebGpu(extensionUri)),
    registerCommand("showInstrumented", async (uri) => instrumented.show(await wholeAt(uri))),
    registerCommand("export", async (uri) => exportShader(await wholeAt(uri), { analyses, views })),
    registerCommand("decodeColour", decodeSqueezed),
    registerCommand("followCursor", async (uri) => {
      preview.toggleFollowing(await wholeAt(uri));
    }),
    registerCommand("saveInputs", async (uri) =>
      saveInputs(await wholeAt(uri), { analyses, views }),
    ),
    registerCommand("print", async () => {
      preview.open(await editing(addPrints));
    }),
    registerCommand("assert", async () => {
      preview.showProof(await editing(addAssertion));
    }),
    registerCommand("removePrint", removePrint),
    registerCommand("removeAllPrints", async (uri) => removeAllPrints(await shaderAt(uri))),
  );
  return { loadShader };
}
