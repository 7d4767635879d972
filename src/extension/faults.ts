import * as vscode from "vscode";
import { messageOf } from "../text/diagnostic";

export const log = vscode.window.createOutputChannel("WGSL Lens", { log: true });

/** Logs an exception that is our fault and not the shader's, and gives what to tell the user. */
export function recordFault(error: unknown): string {
  log.error(error instanceof Error ? error : String(error));
  return `WGSL Lens hit a bug of its own (details are in Output > WGSL Lens): ${messageOf(error)}`;
}
