import * as vscode from "vscode";
import type { Offer, SaveMessage, SaveRequest, Saveable } from "../../protocol/saving";
import { messageOf } from "../../text/diagnostic";
import { withoutLinks } from "../../text/plain";
import { Refusal } from "../commands";
import { fileName } from "../documents";
import { locate } from "../files/paths";

const CHOICES: Record<Saveable, vscode.QuickPickItem> = {
  picture: { label: "Picture", description: ".png as it is shown, or .npy with every bit" },
  value: { label: "Value", description: ".png in its colours, or .npy in its own type" },
  proof: { label: "Proof", description: ".png, or its tiles as .json" },
};

const FORMAT_NAMES = { png: "PNG image", npy: "NumPy array", json: "JSON" };

export async function receiveSave(
  message: SaveMessage,
  post: (request: SaveRequest) => void,
): Promise<void> {
  if (message.kind === "cannotSave") throw new Refusal(message.reason);
  if (message.kind === "offer")
    return save(vscode.Uri.parse(message.uri), message.what, message.offer);
  const items = message.among.map((what) => ({ ...CHOICES[what], what }));
  const chosen = await vscode.window.showQuickPick(items, { title: "Save" });
  if (chosen) post({ kind: "save", what: chosen.what });
}

async function save(
  shader: vscode.Uri,
  what: Saveable,
  { suffix, formats, caveats }: Offer,
): Promise<void> {
  const words = suffix?.match(/[\p{L}\p{N}_]+/gu)?.slice(0, 4) ?? [];
  const stem = [fileName(shader).replace(/\.\w+$/, ""), ...words].join("-");
  const file = await vscode.window.showSaveDialog({
    title: `Save ${CHOICES[what].label}`,
    defaultUri: locate(shader, `./${stem}.${formats[0]?.extension ?? ""}`),
    filters: Object.fromEntries(
      formats.map(({ extension }) => [FORMAT_NAMES[extension], [extension]]),
    ),
  });
  if (!file) return;
  const name = fileName(file);
  const format = formats.find(({ extension }) => name.toLowerCase().endsWith(`.${extension}`));
  if (!format) {
    const endings = formats.map(({ extension }) => `.${extension}`).join(" or ");
    throw new Refusal(`Nothing was saved, as the name ${name} does not end in ${endings}.`);
  }
  await vscode.workspace.fs.writeFile(file, format.bytes).then(undefined, (error: unknown) => {
    throw new Refusal(`${name} could not be saved: ${messageOf(error)}`);
  });
  const told = withoutLinks([`Saved ${name}.`, ...caveats].join(" "));
  void vscode.window.showInformationMessage(told);
}
