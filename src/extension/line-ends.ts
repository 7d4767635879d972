import * as vscode from "vscode";

/** For a decoration type that has an `after`. The line counts from 1. */
export function textAfterLine(
  document: vscode.TextDocument,
  line: number,
  contentText: string,
): vscode.DecorationOptions {
  const { end } = document.lineAt(line - 1).range;
  return { range: new vscode.Range(end, end), renderOptions: { after: { contentText } } };
}

/** A line's comment, or else its very end. Either has the hover of the text after the line. */
export function tailOfLine(document: vscode.TextDocument, position: vscode.Position): vscode.Range {
  const { text, range } = document.lineAt(position);
  return range.with(range.start.translate(0, text.search(/\/\/|$/)));
}
