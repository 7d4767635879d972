import * as vscode from "vscode";
import type { FromPanel, Posted, ShaderMessage, ToPanel } from "../../protocol/panel";
import { Packer } from "../../protocol/parcel";
import type { Option } from "../../scene/option";
import { conditionOptions } from "../../shader/conditions";
import type { Problem } from "../../text/diagnostic";
import type { Analyses } from "../analyses";
import { planJob } from "../analysis";
import { Refusal, showFailure } from "../commands";
import { fileName, sameUri } from "../documents";
import { pickFile } from "../files/pick";
import { saveInputs } from "../inputs/save";
import { Peeks } from "../peek/peeks";
import { onDidChangeSetting, readSettings } from "../settings";
import type { Views } from "../views";
import { revealPlace } from "./reveal";
import { type Displays, Run } from "./run";
import { receiveSave } from "./saving";
import { Subject } from "./subject";

/** What the host knows of each shader. */
export interface Shaders {
  readonly analyses: Analyses;
  readonly views: Views;
}

/** The host's end of the protocol, for the life of one panel. */
export class Conversation implements vscode.Disposable {
  readonly subject: Subject;
  private readonly subscriptions: vscode.Disposable;
  private readonly packer = new Packer();
  private readonly peeks = new Peeks((message) => {
    this.post(message);
  });
  private revision = 0;
  /** Absent from the moment that what the panel has is out of date. */
  private run?: Run;
  private hasLoaded = false;
  /** The file whose view the page has, and that file's last known entry points. */
  private introduced?: { readonly uri: vscode.Uri; readonly entries: readonly string[] };

  constructor(
    readonly panel: vscode.WebviewPanel,
    uri: vscode.Uri,
    private readonly shaders: Shaders,
    private readonly displays: Displays,
  ) {
    this.subject = new Subject(uri, shaders.analyses, () => {
      panel.title = `Preview ${fileName(this.subject.uri)}`;
      displays.problems.setPreviewed(this.subject.document);
      this.sendShader();
    });
    this.subscriptions = vscode.Disposable.from(
      this.subject,
      this.peeks,
      panel.webview.onDidReceiveMessage((message: FromPanel) =>
        this.receive(message).catch((error: unknown) => {
          if (!(error instanceof Refusal)) this.endRun();
          showFailure(error);
        }),
      ),
      panel.onDidChangeViewState(() => {
        if (!panel.visible) this.forgetPage();
        // A panel that was only moved keeps its page, which will not say `ready` again.
        else if (!this.introduced) this.sendShader();
      }),
      shaders.analyses.onDidExpire((document) => {
        if (document !== this.subject.document) return;
        if (this.run) this.post({ kind: "outdated", revision: this.run.revision });
        this.endRun();
      }),
      shaders.analyses.onDidSettle((document) => {
        if (document === this.subject.document && !this.run) this.sendShader();
      }),
      shaders.views.onDidRevise(({ uri, changes }) => {
        this.post({ kind: "inputs", uri: uri.toString(), changes });
      }),
      onDidChangeSetting("digitScale", () => {
        this.sendSettings();
      }),
      onDidChangeSetting("engine", () => {
        this.sendSettings();
        this.sendShader();
      }),
    );
  }

  /** A page that cannot hear this gets the same news in its view, once it is ready. */
  post(message: ToPanel): void {
    if (!this.isListening()) return;
    const posted: Posted =
      message.kind === "shader" || message.kind === "peek"
        ? { ...message, job: message.job && this.packer.pack(message.job) }
        : message;
    void this.panel.webview.postMessage(posted);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.forgetPage();
    this.displays.problems.setPreviewed(undefined);
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.kind) {
      case "ready":
        this.hasLoaded = true;
        this.forgetPage();
        this.sendShader();
        break;
      case "view":
        this.shaders.views.set(vscode.Uri.parse(message.uri), message.view);
        this.peeks.setFollowing(this.isFollowing());
        break;
      case "peeked":
        this.peeks.accept(message);
        break;
      case "reveal": {
        const document = await this.subject.fileNamed(message.file);
        if (document) await revealPlace(document, message, this.panel.viewColumn);
        break;
      }
      case "chooseEngine":
      case "explainWebGpu":
        await vscode.commands.executeCommand(`wgslLens.${message.kind}`);
        break;
      case "copy":
        await vscode.env.clipboard.writeText(message.text);
        break;
      case "chooseSave":
      case "offer":
      case "cannotSave":
        await receiveSave(message, (request) => {
          this.post(request);
        });
        break;
      case "pickFile":
        await this.pickFile(vscode.Uri.parse(message.uri), message.option);
        break;
      case "saveInputs":
        this.shaders.views.set(vscode.Uri.parse(message.uri), message.view);
        if (this.subject.document?.uri.toString() !== message.uri) break;
        await saveInputs(this.subject.document, this.shaders);
        break;
      case "debug":
      case "debugTarget":
      case "debugColor":
      case "debugShading":
        await this.displays.debug.receive(message);
        break;
      default:
        this.run?.accept(message);
    }
  }

  private async pickFile(uri: vscode.Uri, option: Option): Promise<void> {
    const value = await pickFile(uri, option);
    if (value) this.shaders.views.revise(uri, { options: { [option.name]: value } });
  }

  private sendShader(): void {
    this.endRun();
    if (!this.isListening()) return;
    if (!this.introduced) {
      this.sendSettings();
      this.displays.debug.panel.connect(this.post.bind(this));
    }
    const { uri, document } = this.subject;
    const known =
      this.introduced && sameUri(this.introduced.uri, uri) ? this.introduced : undefined;
    const analysis = document && this.shaders.analyses.of(document);
    if (analysis?.isWaiting) return;
    const message: ShaderMessage = {
      kind: "shader",
      revision: ++this.revision,
      uri: uri.toString(),
      name: fileName(uri),
      // The choice of entry point stays in place while the text is briefly broken.
      entries: analysis?.entries ?? known?.entries ?? [],
      stages:
        analysis?.entries?.map((_, index) => analysis.entryPoints[index]?.stage ?? "function") ??
        [],
      ...(analysis?.entries?.length === 0 && { offered: analysis.functions }),
      ...(analysis ? planJob(analysis) : { problem: missing(uri) }),
      conditions: analysis && conditionOptions(analysis.source),
      notes: analysis?.source.link?.notes,
      view: known ? undefined : this.shaders.views.get(uri),
    };
    this.introduced = { uri, entries: message.entries };
    if (analysis) {
      this.run = new Run(message.revision, analysis, this.displays);
      this.displays.problems.setFindings(analysis, []);
    }
    this.post(message);
    this.peeks.setFollowing(this.isFollowing());
    this.peeks.setRun(this.run);
  }

  private isFollowing(): boolean {
    return this.shaders.views.get(this.subject.uri).followsCursor ?? false;
  }

  private sendSettings(): void {
    const { digitScale, engine } = readSettings();
    this.post({ kind: "settings", settings: { digitScale, engine } });
  }

  isListening(): boolean {
    return this.hasLoaded && this.panel.visible;
  }

  private forgetPage(): void {
    this.introduced = undefined;
    this.packer.forget();
    this.displays.debug.panel.connect(undefined);
    this.endRun();
  }

  private endRun(): void {
    this.run = undefined;
    this.peeks.setRun(undefined);
    this.displays.inlineValues.clear();
    this.displays.proofMarks.clear();
  }
}

function missing(uri: vscode.Uri): Pick<Problem, "message"> {
  return { message: `${fileName(uri)} is no longer there. Open a WGSL file to preview it.` };
}
