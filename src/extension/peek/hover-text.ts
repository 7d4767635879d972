import * as vscode from "vscode";
import { typeName } from "../../ops/types";
import type { PrintInfo } from "../../prints/print";
import type { PeekedMessage } from "../../protocol/peeks";
import { at } from "../../text/lists";
import { describeLines } from "../value-text";

/** The user's text goes in only as code or as plain text, never as Markdown. */
export function hoverText(
  print: PrintInfo,
  answer: NonNullable<PeekedMessage["answer"]>,
): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString();
  if ("failure" in answer)
    return markdown.appendText(`WGSL Lens could not compute this: ${answer.failure}`);
  const { values, hits = 0, time, frame } = answer;
  const typed = { ...print, expression: `${print.expression}: ${typeName(print.type)}` };
  const { full, origin } = at(describeLines([typed], values), 0);
  const when = [frame !== undefined && `run ${frame}`, time !== undefined && `time ${time} s`];
  const facts = [
    hits > 1 && `${hits} hits.`,
    origin,
    when.some(Boolean) && `At ${when.filter(Boolean).join(", ")}.`,
  ];
  return markdown
    .appendCodeblock(full.join("\n"), "wgsl")
    .appendText(facts.filter(Boolean).join(" "));
}
