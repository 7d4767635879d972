import * as vscode from "vscode";
import type { Events } from "../../debugger/messages";
import { folderOf, isInside } from "../../dialects/paths";
import { withoutMark } from "../../dialects/source";
import { openText, savedText } from "../files/read";
import { watch, watchOutside } from "../files/watch";

/** Tells when a file that was traced comes to differ, in its editor or else on the disk. */
export function watchTraced(
  files: Events["traced"]["files"],
  onDidDiffer: () => void,
): vscode.Disposable {
  let isOver = false;
  const compare = async ({ file, text }: (typeof files)[number]): Promise<void> => {
    const now = openText(file) ?? (await savedText(file));
    if (!isOver && (now === null || withoutMark(now) !== withoutMark(text))) onDidDiffer();
  };
  // A folder that goes is reported alone, without the files in it.
  const check = (changed: vscode.Uri): void => {
    for (const own of files) if (isInside(changed.toString(), own.file)) void compare(own);
  };
  const saved = files.filter(({ file }) => !file.startsWith("untitled:"));
  const folders = new Set(saved.map(({ file }) => folderOf(file)));
  const subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      check(document.uri);
    }),
    ...[vscode.workspace.onDidOpenTextDocument, vscode.workspace.onDidCloseTextDocument].map(
      (event) =>
        event(({ uri }) => {
          check(uri);
        }),
    ),
    watch("**", check),
    ...[...folders].flatMap((folder) => watchOutside(folder, check) ?? []),
  );
  for (const own of files) void compare(own);
  return new vscode.Disposable(() => {
    isOver = true;
    subscriptions.dispose();
  });
}
