import * as vscode from "vscode";
import { type Fixed, readConfiguration, targetOf } from "../../debugger/configuration";
import type { DebugTarget, Launch } from "../../protocol/debug";
import { pathIn, splitSetting } from "../../scene/settings";
import { Refusal } from "../commands";
import { fileName, findDocument } from "../documents";
import { locate } from "../files/paths";
import { readNamed } from "../files/read";
import type { Shaders } from "../preview/conversation";

export const DEBUG_TYPE = "wgsl-lens";
/** As on the command line. */
const USUAL_SIZE = { width: 512, height: 512 };

/** What a session is debugging. The text is read anew for each trace. */
export interface Plan {
  readonly uri: vscode.Uri;
  readonly entry?: string;
  readonly target: DebugTarget;
}

/** A file in a protocol message or a configuration, which is a path or a URI. */
export function uriOf(file: string, folder?: vscode.Uri): vscode.Uri {
  if (/^[a-z][\w+.-]+:/i.test(file)) return vscode.Uri.parse(file);
  const isAbsolute = /^([/\\]|[a-z]:)/i.test(file);
  return isAbsolute || !folder ? vscode.Uri.file(file) : vscode.Uri.joinPath(folder, file);
}

/** Turns configurations into plans, and plans into what a thread can trace. */
export class Launches {
  constructor(
    private readonly shaders: Shaders,
    private readonly askPreview: (uri: vscode.Uri) => Promise<DebugTarget | undefined>,
  ) {}

  /** The preview's own configurations carry a whole `target`. */
  async plan(configuration: vscode.DebugConfiguration, folder?: vscode.Uri): Promise<Plan> {
    const { file, target } = configuration as { file?: unknown; target?: DebugTarget };
    if (typeof file !== "string")
      throw new Refusal("In the launch configuration, `file` must be a shader's path.");
    const uri = uriOf(file, folder);
    if (target) return { uri, target };
    const fixed: Fixed = readConfiguration(configuration);
    const shown = (await this.askPreview(uri)) ?? this.remembered(uri);
    return { uri, entry: fixed.entry, target: targetOf(fixed, shown) };
  }

  async launch({ uri, entry, target }: Plan): Promise<Launch> {
    const document = await findDocument(uri);
    if (!document) throw new Refusal(`${fileName(uri)} cannot be opened.`);
    const { request } = await this.shaders.analyses.whenRead(document);
    const paths = (target.inputs ?? []).flatMap(
      (own) => pathIn(splitSetting(own)?.value ?? "") ?? [],
    );
    const files = { ...request.files };
    for (const path of paths) {
      const named = locate(uri, path);
      if (named) files[path] = await readNamed(named, vscode.workspace.isTrusted);
    }
    return { ...target, request: { ...request, files, entry: entry ?? request.entry } };
  }

  /** With no preview to ask, the inputs that one was last given still hold. */
  private remembered(uri: vscode.Uri): DebugTarget {
    const { size, time, mouse, camera, values } = this.shaders.views.get(uri);
    return { moment: { ...(size === "fit" ? USUAL_SIZE : size), time, mouse, camera, values } };
  }
}
