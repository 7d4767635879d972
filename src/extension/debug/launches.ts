import * as vscode from "vscode";
import type { Files } from "../../assets/file";
import { readConfiguration, targetOf } from "../../debugger/configuration";
import type { DebugTarget, Launch } from "../../protocol/debug";
import { DEFAULT_SIZE } from "../../scene/scene";
import { pathIn, splitSetting } from "../../scene/settings";
import { Refusal } from "../commands";
import { fileName, findDocument } from "../documents";
import { locate } from "../files/paths";
import { type Found, readNamed } from "../files/read";
import type { Shaders } from "../preview/conversation";

export const DEBUG_TYPE = "wgsl-lens";

/** What a session is debugging. The text is read anew for each trace. */
export interface Plan {
  readonly uri: vscode.Uri;
  readonly entry?: string;
  readonly target: DebugTarget;
}

/** What is added to a configuration on its way to a session. */
interface Resolved {
  readonly file?: unknown;
  /** Set if the preview started the session. */
  readonly target?: DebugTarget;
  readonly previewed?: DebugTarget;
}

/** A file in a protocol message or a configuration, which is a path or a URI. */
export function uriOf(file: string, folder?: vscode.Uri): vscode.Uri {
  if (/^[a-z][\w+.-]+:/i.test(file)) return vscode.Uri.parse(file);
  const isAbsolute = /^([/\\]|[a-z]:)/i.test(file);
  return isAbsolute || !folder ? vscode.Uri.file(file) : vscode.Uri.joinPath(folder, file);
}

/** The files that settings of the form `NAME="PATH"` name. */
export async function readFilesOf(shader: vscode.Uri, settings: readonly string[]): Promise<Files> {
  const paths = settings.flatMap((own) => pathIn(splitSetting(own)?.value ?? "") ?? []);
  const files: [string, Found][] = [];
  for (const path of paths) {
    const uri = locate(shader, path);
    if (uri) files.push([path, await readNamed(uri, vscode.workspace.isTrusted)]);
  }
  return Object.fromEntries(files);
}

/** Turns configurations into plans, and plans into what a thread can trace. */
export class Launches {
  constructor(
    private readonly shaders: Shaders,
    private readonly askPreview: (uri: vscode.Uri) => Promise<DebugTarget | undefined>,
  ) {}

  /** Notes what the preview shows, before the debugger's views take its room and change its size. */
  async withPreview(
    given: vscode.DebugConfiguration,
    folder?: vscode.Uri,
  ): Promise<vscode.DebugConfiguration> {
    const { file, target } = given as Resolved;
    if (target || typeof file !== "string") return given;
    return { ...given, previewed: await this.askPreview(uriOf(file, folder)) };
  }

  plan(configuration: vscode.DebugConfiguration, folder?: vscode.Uri): Plan {
    const { file, target, previewed } = configuration as Resolved;
    if (typeof file !== "string")
      throw new Refusal("In the launch configuration, `file` must be a shader's path.");
    const uri = uriOf(file, folder);
    if (target) return { uri, target };
    const fixed = readConfiguration(configuration);
    return { uri, entry: fixed.entry, target: targetOf(fixed, previewed ?? this.remembered(uri)) };
  }

  async launch({ uri, entry, target }: Plan): Promise<Launch> {
    const document = await findDocument(uri);
    if (!document) throw new Refusal(`${fileName(uri)} cannot be opened.`);
    const { request } = await this.shaders.analyses.whenRead(document);
    const files = { ...request.files, ...(await readFilesOf(uri, target.inputs ?? [])) };
    return { ...target, request: { ...request, files, entry: entry ?? request.entry } };
  }

  /** With no preview to ask, the inputs that one was last given still hold. */
  private remembered(uri: vscode.Uri): DebugTarget {
    const { size, time, mouse, camera, values } = this.shaders.views.get(uri);
    return { moment: { ...(size === "fit" ? DEFAULT_SIZE : size), time, mouse, camera, values } };
  }
}
