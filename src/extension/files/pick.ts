import * as vscode from "vscode";
import type { Option } from "../../scene/option";
import { LINE_BREAK } from "../../text/plain";
import { Refusal } from "../commands";
import { fileName } from "../documents";
import { locate, pathTo } from "./paths";

/** Asks for a file, and gives the value of a setting that names it. Undefined if none is chosen. */
export async function pickFile(shader: vscode.Uri, option: Option): Promise<string | undefined> {
  const { name, label, control } = option;
  const [file] =
    (await vscode.window.showOpenDialog({
      title: `Choose a file for ${name}`,
      openLabel: "Choose",
      defaultUri: locate(shader, "."),
      filters: { [label]: [...(control.extensions ?? [])] },
    })) ?? [];
  if (!file) return undefined;
  const path = pathTo(shader, file);
  if (path !== undefined && !path.includes('"') && !LINE_BREAK.test(path)) return `"${path}"`;
  const reason = path
    ? "has a quotation mark or a line break in its path"
    : "is on another file system";
  throw new Refusal(`${fileName(file)} ${reason}, so \`${name}\` cannot name it.`);
}
