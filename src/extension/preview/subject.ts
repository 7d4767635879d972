import * as vscode from "vscode";
import type { Analyses } from "../analyses";
import { activeShaderEditor, findDocument, isShader, renamedUri, sameUri } from "../documents";

/** The file that the preview is of. It follows renames, and the active shader unless it brings that in. */
export class Subject implements vscode.Disposable {
  /** Absent once the file has been deleted, or was untitled and has been closed. */
  document?: vscode.TextDocument;
  /** Counts changes, so that a slow reading of a file cannot undo a later one. */
  private turn = 0;

  private readonly subscriptions = vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(() => {
      const editor = activeShaderEditor();
      if (editor && !this.bringsIn(editor.document.uri))
        this.set(editor.document.uri, editor.document);
    }),
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (sameUri(document.uri, this.uri)) this.set(document.uri, document);
    }),
    // The picture goes on without an editor, from the text on disk.
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (document === this.document && document.isClosed) void this.load();
    }),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      const renamed = renamedUri(this.uri, files);
      if (!renamed) return;
      // At once, because the document of the old name may close while the new one is being read.
      this.uri = renamed;
      void this.load();
    }),
  );

  constructor(
    public uri: vscode.Uri,
    private readonly analyses: Analyses,
    private readonly onDidChange: () => void,
  ) {}

  set(uri: vscode.Uri, document: vscode.TextDocument | undefined): void {
    this.turn++;
    const shader = document && isShader(document) ? document : undefined;
    if (shader && shader === this.document) return;
    [this.uri, this.document] = [uri, shader];
    this.onDidChange();
  }

  bringsIn(file: vscode.Uri): boolean {
    return this.document !== undefined && this.analyses.bringsIn(this.document, file);
  }

  /** The shader's own file, or else one that it brings in. */
  async fileNamed(file = this.uri.toString()): Promise<vscode.TextDocument | undefined> {
    const uri = vscode.Uri.parse(file);
    if (sameUri(uri, this.uri)) return this.document;
    return this.bringsIn(uri) ? findDocument(uri) : undefined;
  }

  async load(): Promise<void> {
    const [uri, turn] = [this.uri, ++this.turn];
    const document = await findDocument(uri);
    if (turn === this.turn) this.set(uri, document);
  }

  dispose(): void {
    this.turn++;
    this.subscriptions.dispose();
  }
}
