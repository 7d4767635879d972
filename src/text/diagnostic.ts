import type { Location } from "./lines";
import type { Span } from "./span";

export type Severity = "error" | "warning" | "info";

export interface Diagnostic {
  readonly severity: Severity;
  readonly message: string;
  readonly span: Span;
}

/** A diagnostic as people and other programs are given it. */
export interface Problem extends Location {
  readonly severity: Severity;
  readonly message: string;
}

export function hasError(diagnostics: readonly { severity: Severity }[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

/** Unwinds to the nearest `attempt`, so that one fault costs one statement or annotation. */
export class SourceError extends Error {
  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

/** Unwinds in the same way, from a fault that follows from one already reported. */
export class FollowOnError extends Error {}

export function attempt<T>(
  diagnostics: Diagnostic[],
  work: () => T,
  severity: Severity = "error",
): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SourceError) {
      diagnostics.push({ severity, message: error.message, span: error.span });
    } else if (!(error instanceof FollowOnError)) throw error;
    return undefined;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
