import * as vscode from "vscode";
import type { Saveable } from "../../protocol/saving";
import type { ChartName } from "../../protocol/state";
import { Refusal } from "../commands";
import { activeShaderEditor, editorsOf, findDocument, sameUri } from "../documents";
import { readSavedPanel } from "../saved-state";
import { Conversation, type Shaders } from "./conversation";
import { loadPage } from "./page";
import type { Displays } from "./run";

const VIEW_TYPE = "wgslLens.preview";

/** Opens and restores the window's one preview panel. */
export class Preview implements vscode.Disposable {
  private conversation?: Conversation;

  private readonly serializer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
    deserializeWebviewPanel: (panel, state) => this.restore(panel, state),
  });

  /**
   * After the extension host restarts, VS Code neither closes nor restores a panel. Its picture
   * would pass for that of the edited text.
   */
  private readonly firstEdits = vscode.workspace.onDidChangeTextDocument(({ document }) => {
    const isShown = previewTabs().some(({ isActive }) => isActive);
    if (isShown && document === activeShaderEditor()?.document) this.open(document);
  });

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly shaders: Shaders,
    private readonly displays: Displays,
  ) {}

  get document(): vscode.TextDocument | undefined {
    return this.conversation?.subject.document;
  }

  /** The previewed shader if it brings this file in, and otherwise the file itself. */
  shaderOf(file: vscode.TextDocument): vscode.TextDocument {
    return (this.conversation?.subject.bringsIn(file.uri) ? this.document : undefined) ?? file;
  }

  open(document: vscode.TextDocument): void {
    const { panel, subject } = this.conversation ?? this.adopt(createPanel(), document.uri);
    subject.set(document.uri, document);
    if (panel.visible) return;
    const wouldCover = editorsOf(document).some((editor) => editor.viewColumn === panel.viewColumn);
    panel.reveal(wouldCover ? vscode.ViewColumn.Beside : panel.viewColumn, true);
  }

  showProof(document: vscode.TextDocument): void {
    const { views } = this.shaders;
    views.set(document.uri, { ...views.get(document.uri), proofOpen: true });
    this.open(document);
    this.conversation?.post({ kind: "showProof" });
  }

  showFunction(document: vscode.TextDocument, entry: string): void {
    const { views } = this.shaders;
    views.set(document.uri, { ...views.get(document.uri), entry });
    this.open(document);
    this.conversation?.post({ kind: "chooseEntry", uri: document.uri.toString(), entry });
  }

  showChart(document: vscode.TextDocument, chart: ChartName): void {
    const { views } = this.shaders;
    views.set(document.uri, {
      ...views.get(document.uri),
      chart,
      playing: false,
      followsCursor: false,
    });
    this.open(document);
    this.conversation?.post({ kind: "showChart", chart });
  }

  /** Only the panel has what it shows, so it answers with the files. */
  save(what: Saveable): Promise<void> {
    if (!this.conversation?.isListening())
      return Promise.reject(new Refusal("Open the preview first."));
    this.conversation.post({ kind: "save", what });
    return Promise.resolve();
  }

  toggleFollowing(document: vscode.TextDocument): void {
    const { views } = this.shaders;
    const view = views.get(document.uri);
    const isOn = !view.followsCursor;
    views.set(document.uri, { ...view, followsCursor: isOn });
    this.open(document);
    this.conversation?.post({ kind: "followCursor", isOn });
  }

  /** The panel itself stays, for VS Code to restore. */
  dispose(): void {
    this.serializer.dispose();
    this.firstEdits.dispose();
    this.conversation?.dispose();
  }

  private async restore(panel: vscode.WebviewPanel, state: unknown): Promise<void> {
    this.firstEdits.dispose();
    const closing = new AbortController();
    panel.onDidDispose(() => {
      closing.abort();
    });
    const saved = readSavedPanel(state);
    const savedUri = saved && vscode.Uri.parse(saved.uri);
    if (saved && savedUri) {
      const { views } = this.shaders;
      views.set(savedUri, { ...views.get(savedUri), ...saved.view });
    }
    const [active, before] = [
      activeShaderEditor()?.document.uri,
      savedUri && (await findDocument(savedUri)),
    ];
    if (active && before && !sameUri(active, before.uri))
      await this.shaders.analyses.whenRead(before);
    if (closing.signal.aborted) return;
    // A hidden panel is restored only when it is shown, and another may have been opened since.
    this.conversation?.panel.dispose();
    const stays = !active || (before && this.shaders.analyses.bringsIn(before, active));
    const uri = stays ? savedUri : active;
    if (uri) await this.adopt(panel, uri).subject.load();
    else panel.dispose();
  }

  private adopt(panel: vscode.WebviewPanel, uri: vscode.Uri): Conversation {
    this.firstEdits.dispose();
    const conversation = new Conversation(panel, uri, this.shaders, this.displays);
    this.conversation = conversation;
    setHasPreview(true);
    panel.onDidDispose(() => {
      conversation.dispose();
      this.conversation = undefined;
      setHasPreview(false);
    });
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media/icon.svg");
    loadPage(panel.webview, this.extensionUri);
    return conversation;
  }
}

/** The palette offers to save a picture only while there is a panel. */
function setHasPreview(hasPreview: boolean): void {
  void vscode.commands.executeCommand("setContext", "wgslLens.hasPreview", hasPreview);
}

/** It takes the place of any that an earlier extension host left. */
function createPanel(): vscode.WebviewPanel {
  const left = previewTabs();
  const viewColumn =
    left.find(({ isActive, group }) => isActive && !group.isActive)?.group.viewColumn ??
    vscode.ViewColumn.Beside;
  const panel = vscode.window.createWebviewPanel(VIEW_TYPE, "Preview", {
    viewColumn,
    preserveFocus: true,
  });
  if (left.length > 0) void vscode.window.tabGroups.close(left, true);
  return panel;
}

function previewTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(
      ({ input }) => input instanceof vscode.TabInputWebview && input.viewType.endsWith(VIEW_TYPE),
    );
}
