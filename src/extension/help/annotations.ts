import * as vscode from "vscode";
import { findComments } from "../../text/comments";
import type { Analyses } from "../analyses";
import { sourceOf } from "../document-text";
import { SHADERS, toRange } from "../documents";
import { ANNOTATION_HELP, HAZARD_HELP, type Help } from "./annotation-words";

const { Keyword, EnumMember, Variable } = vscode.CompletionItemKind;

type Details = Pick<vscode.CompletionItem, "detail" | "documentation" | "insertText">;

/** What may stand before the cursor in a comment. The last group is the part being typed. */
const KEYWORD = /(?:^\/\/[/!]?|\s)(@\w*)$/;
const HAZARD_KIND = /@allow\s+(?:[\w-]+\s*,\s*)*([\w-]*)$/;
const INPUT_NAME = /@(set|range)\s+([^\s=]*)$/;

/** Completion and hover help for annotations. */
export function registerAnnotationHelp(analyses: Analyses): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(SHADERS, { provideHover: hoverAt }),
    vscode.languages.registerCompletionItemProvider(
      SHADERS,
      {
        provideCompletionItems: (document, position) => completionsAt(document, position, analyses),
      },
      "@",
      " ",
    ),
  );
}

function hoverAt(
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.Hover | undefined {
  for (const { kind, span } of sourceOf(document).annotations) {
    const keyword = toRange(document, { start: span.start, end: span.start + `@${kind}`.length });
    if (keyword.contains(position))
      return new vscode.Hover(explained(kind, ANNOTATION_HELP[kind]), keyword);
  }
  return undefined;
}

async function completionsAt(
  document: vscode.TextDocument,
  position: vscode.Position,
  analyses: Analyses,
): Promise<vscode.CompletionItem[]> {
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  const comment = findComments(text).find(({ start, end }) => start < offset && offset <= end);
  if (comment?.style !== "line") return [];
  const typed = text.slice(comment.start, offset);
  const suggest = (part: string, label: string, kind: vscode.CompletionItemKind, more: Details) => {
    const range = new vscode.Range(position.translate(0, -part.length), position);
    return Object.assign(new vscode.CompletionItem(label, kind), { range }, more);
  };

  const [, keyword] = KEYWORD.exec(typed) ?? [];
  if (keyword !== undefined) {
    return Object.entries(ANNOTATION_HELP).map(([kind, help]) =>
      suggest(keyword, `@${kind}`, Keyword, { documentation: explained(kind, help) }),
    );
  }
  const [, hazard] = HAZARD_KIND.exec(typed) ?? [];
  if (hazard !== undefined) {
    return Object.entries(HAZARD_HELP).map(([kind, detail]) =>
      suggest(hazard, kind, EnumMember, { detail }),
    );
  }
  const [, annotation, name] = INPUT_NAME.exec(typed) ?? [];
  if (name === undefined) return [];
  const { inputs, tables, textures, shader } = await analyses.whenRead(document);
  const others =
    annotation === "set" ? [...tables, ...textures, ...(shader?.scene.options ?? [])] : [];
  const names = new Set([...inputs, ...others].map((input) => input.name));
  return [...names].map((own) => suggest(name, own, Variable, { insertText: `${own} = ` }));
}

function explained(kind: string, help: Help): vscode.MarkdownString {
  return new vscode.MarkdownString()
    .appendCodeblock(`// @${kind} ${help.example}`, "wgsl")
    .appendMarkdown(help.meaning);
}
