import * as vscode from "vscode";
import type { Hovered, InlineValue } from "../../debugger/messages";
import { SHADERS } from "../documents";
import type { Relay } from "./relay";

/** The session and frame that the user is looking at, if it is ours and its text is the editor's. */
export type Focus = () => { readonly relay: Relay; readonly frameId: number } | undefined;

/** The trace says what each name means, since VS Code would go by its spelling alone. */
export function registerEditorValues(focus: Focus): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerInlineValuesProvider(SHADERS, {
      provideInlineValues: async (document, _, { frameId }) => {
        const { relay } = focus() ?? {};
        const answer = await relay?.ask("inlineValues", { frameId }).catch(() => undefined);
        const { values = [] } = (answer ?? {}) as { values?: InlineValue[] };
        if (relay?.isOutdated) return [];
        const own = values.filter(({ file }) => file === document.uri.toString());
        return own.map(
          ({ line, text }) => new vscode.InlineValueText(document.lineAt(line - 1).range, text),
        );
      },
    }),
    vscode.languages.registerEvaluatableExpressionProvider(SHADERS, {
      provideEvaluatableExpression: async ({ uri }, { line, character }) => {
        const { relay, frameId = 0 } = focus() ?? {};
        const position = { file: uri.toString(), line: line + 1, column: character + 1 };
        const asking = relay?.ask("hoveredExpression", { frameId, ...position });
        const { hovered } = ((await asking?.catch(() => undefined)) ?? {}) as { hovered?: Hovered };
        if (!hovered) return undefined;
        const start = new vscode.Position(hovered.line - 1, hovered.column - 1);
        const end = new vscode.Position(hovered.endLine - 1, hovered.endColumn - 1);
        return new vscode.EvaluatableExpression(new vscode.Range(start, end), hovered.expression);
      },
    }),
  );
}
