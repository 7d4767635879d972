/** For reading JSON whose shape is not yet known. An array passes too. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
