import * as vscode from "vscode";
import { COLOUR_FORMS, decodeColour, decodedLines, parseColour } from "../export/decode";
import { FACTOR_RULE, isFactor } from "../export/squeezed";
import { DEFAULT_FACTOR } from "../values/squeeze";

/** Asks for a colour in the squeeze encoding, and says what it stands for. */
export async function decodeSqueezed(): Promise<void> {
  const text = await vscode.window.showInputBox({
    title: "Decode a Squeezed Colour",
    prompt: COLOUR_FORMS,
    validateInput: (typed) => (typed === "" || parseColour(typed) ? undefined : COLOUR_FORMS),
  });
  const colour = text === undefined ? undefined : parseColour(text);
  const factor = colour && (await askFactor(DEFAULT_FACTOR));
  if (!colour || factor === undefined) return;
  const reading = (isSrgb: boolean): string =>
    decodedLines(decodeColour(colour, factor, isSrgb)).join("; ");
  void vscode.window.showInformationMessage(
    `${reading(false)}. From an sRGB target: ${reading(true)}.`,
  );
}

export async function askFactor(usual: number): Promise<number | undefined> {
  const text = await vscode.window.showInputBox({
    title: "Squeeze Factor",
    prompt: "A value of 1 / factor has the colour 0.25.",
    value: String(usual),
    validateInput: (typed) => (isFactor(Number(typed)) ? undefined : FACTOR_RULE),
  });
  return text === undefined ? undefined : Number(text);
}
