import * as vscode from "vscode";
import { THREAD } from "../../debugger/messages";
import type { DebugMenuContext, DebugTarget, FromDebugPanel } from "../../protocol/debug";
import { withoutVariables } from "../../text/plain";
import { Refusal, registerCommand } from "../commands";
import { editorsOf, fileName, findDocument, sameUri } from "../documents";
import type { Shaders } from "../preview/conversation";
import { type Focus, registerEditorValues } from "./editor-values";
import { DEBUG_TYPE, Launches } from "./launches";
import { PanelLink } from "./panel-link";
import { Relay } from "./relay";
import type { StartThread } from "./thread";

/** The `wgsl-lens` debug type: its sessions, its commands, and its ties to the preview. */
export class Debugger implements vscode.Disposable {
  readonly panel: PanelLink;
  private readonly relays = new Set<Relay>();
  private readonly launches: Launches;
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly shaders: Shaders,
    private readonly startThread: StartThread,
    /** The shader that a menu named, or else the one that the user is at. */
    private readonly shaderAt: (uri?: unknown) => Promise<vscode.TextDocument>,
  ) {
    this.panel = new PanelLink(startThread);
    this.launches = new Launches(shaders, (uri) => this.panel.ask(uri));
    const fromMenu = async (context: unknown): Promise<void> => {
      const { debugUri, debugTarget } = (context ?? {}) as Partial<DebugMenuContext>;
      if (!debugUri || !debugTarget) throw new Refusal("Right-click in the preview to choose one.");
      await this.debug(vscode.Uri.parse(debugUri), debugTarget);
    };
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
        resolveDebugConfiguration: (_, configuration) => this.complete(configuration),
        resolveDebugConfigurationWithSubstitutedVariables: (folder, configuration) =>
          this.launches.withPreview(configuration, folder?.uri),
      }),
      vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
        createDebugAdapterDescriptor: (session) =>
          new vscode.DebugAdapterInlineImplementation(this.open(session)),
      }),
      vscode.debug.onDidChangeActiveStackItem(() => {
        this.refresh();
      }),
      vscode.debug.registerDebugAdapterTrackerFactory(DEBUG_TYPE, {
        // The innermost frame keeps its id from stop to stop, so the active item need not change.
        createDebugAdapterTracker: () => ({
          onDidSendMessage: ({ event }: { event?: string }) => {
            if (event === "stopped") this.refresh(1);
          },
        }),
      }),
      registerEditorValues(this.focus),
      ...["debugPixel", "debugVertex", "debugInvocation"].map((name) =>
        registerCommand(name, fromMenu),
      ),
      registerCommand("debug", async (uri) => {
        await this.start((await shaderAt(uri)).uri);
      }),
      registerCommand("stepBackInto", async () => {
        await this.requireRelay().ask("stepBack", { threadId: THREAD, granularity: "instruction" });
      }),
      registerCommand("toggleHexadecimal", async () => {
        await this.requireRelay().ask("toggleHexadecimal", {});
      }),
    );
  }

  async receive(message: FromDebugPanel): Promise<void> {
    if (message.kind !== "debug") {
      this.panel.receive(message);
      return;
    }
    const uri = vscode.Uri.parse(message.uri);
    this.shaders.views.set(uri, message.view);
    await this.debug(uri, message.target);
  }

  dispose(): void {
    for (const relay of [...this.relays]) relay.dispose();
    this.panel.dispose();
    this.subscriptions.dispose();
  }

  /** The session that VS Code has chosen, if it is ours, and otherwise our latest. */
  private get relay(): Relay | undefined {
    const all = [...this.relays];
    return (
      all.find(({ session }) => session.id === vscode.debug.activeDebugSession?.id) ?? all.at(-1)
    );
  }

  private readonly focus: Focus = () => {
    const [{ relay }, item] = [this, vscode.debug.activeStackItem];
    if (!relay || relay.isOutdated || relay.session.id !== vscode.debug.activeDebugSession?.id)
      return undefined;
    const isFrame = item instanceof vscode.DebugStackFrame && item.session.id === relay.session.id;
    return { relay, frameId: isFrame ? item.frameId : 1 };
  };

  private requireRelay(): Relay {
    if (this.relay) return this.relay;
    throw new Refusal("No shader is being debugged.");
  }

  private refresh(frameId = this.focus()?.frameId): void {
    this.panel.show(this.relay, frameId);
  }

  private open(session: vscode.DebugSession): Relay {
    const relay = new Relay(session, this.startThread, this.launches, {
      changed: () => {
        if (relay.isOver) this.relays.delete(relay);
        this.panel.show(this.relay, undefined);
      },
      assigned: (uri, changes) => {
        this.shaders.views.revise(uri, changes);
      },
    });
    this.relays.add(relay);
    // VS Code opens its view for a breakpoint, but not for a hazard or the first statement.
    if (vscode.workspace.getConfiguration("debug").get("openDebug") !== "neverOpen")
      void vscode.commands.executeCommand("workbench.view.debug");
    return relay;
  }

  /** F5 with no launch.json gives an empty configuration. */
  private async complete(given: vscode.DebugConfiguration): Promise<vscode.DebugConfiguration> {
    if (given.file !== undefined) return given;
    return { ...configurationOf((await this.shaderAt()).uri), ...given };
  }

  private async debug(uri: vscode.Uri, target: DebugTarget): Promise<void> {
    // Of two sessions on one file, the preview follows the one that is being looked at.
    const relay = [...this.relays, this.relay].findLast(
      (own) => own?.plan && sameUri(own.plan.uri, uri),
    );
    if (relay) await relay.retarget(target);
    else await this.start(uri, target);
  }

  private async start(uri: vscode.Uri, target?: DebugTarget): Promise<void> {
    for (const { session } of [...this.relays]) await vscode.debug.stopDebugging(session);
    // A stop opens its file in the active group, where it would cover the preview.
    const document = await findDocument(uri);
    const viewColumn = (document && editorsOf(document)[0]?.viewColumn) ?? vscode.ViewColumn.One;
    if (document) await vscode.window.showTextDocument(document, { viewColumn });
    const configuration = { ...configurationOf(uri), ...(target && { target }) };
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    // What is traced is the editor's text, saved or not.
    await vscode.debug.startDebugging(folder, configuration, { suppressSaveBeforeStart: true });
  }
}

function configurationOf(uri: vscode.Uri): vscode.DebugConfiguration {
  return {
    type: DEBUG_TYPE,
    request: "launch",
    name: withoutVariables(fileName(uri)),
    file: uri.toString(),
    // It is where the debugger says what was guessed.
    internalConsoleOptions: "openOnSessionStart",
  };
}
