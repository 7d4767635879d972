import * as vscode from "vscode";
import { asLineComments } from "../text/plain";
import type { Analyses } from "./analyses";
import { planJob } from "./analysis";
import { INSTRUMENTED_SCHEME, editorsOf, fileName, findDocument, isShader } from "./documents";
import { problemText } from "./problem-text";

/** Read-only documents that hold what the GPU is given for each shader. */
export class InstrumentedDocuments implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly analyses: Analyses) {
    const changed = new vscode.EventEmitter<vscode.Uri>();
    const refresh = (document: vscode.TextDocument): void => {
      if (isShader(document)) changed.fire(instrumentedUri(document.uri));
    };
    this.subscriptions = vscode.Disposable.from(
      changed,
      vscode.workspace.registerTextDocumentContentProvider(INSTRUMENTED_SCHEME, {
        onDidChange: changed.event,
        provideTextDocumentContent: ({ query }) => this.textFor(vscode.Uri.parse(query)),
      }),
      analyses.onDidSettle(refresh),
      vscode.workspace.onDidOpenTextDocument(refresh),
      // Closing may have thrown edits away.
      vscode.workspace.onDidCloseTextDocument(refresh),
    );
  }

  async show(shader: vscode.TextDocument): Promise<void> {
    const viewColumn = editorsOf(shader)[0]?.viewColumn;
    await vscode.window.showTextDocument(instrumentedUri(shader.uri), {
      viewColumn,
      preview: false,
    });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async textFor(shader: vscode.Uri): Promise<string> {
    const document = await findDocument(shader);
    if (!document) return asLineComments(`${fileName(shader)} is no longer there.`);
    const { job, problem } = planJob(this.analyses.of(document));
    if (job) return job.instrumented.main.text;
    const reason = problem ? `\n${problemText(problem, shader.toString())}` : "";
    return asLineComments(`${fileName(shader)} cannot be instrumented.${reason}`);
  }
}

/** Ending in `.wgsl` gets it the same colouring as the user's own files. */
function instrumentedUri(shader: vscode.Uri): vscode.Uri {
  const path = `/${fileName(shader).replace(/\.w[eg]sl$/, "")}.instrumented.wgsl`;
  return vscode.Uri.from({ scheme: INSTRUMENTED_SCHEME, path, query: shader.toString() });
}
