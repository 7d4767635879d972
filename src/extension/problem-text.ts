import { nameOf } from "../dialects/paths";
import type { Problem } from "../text/diagnostic";

/** A problem for a message about `home`. If it is in another file, that one is named. */
export function problemText({ file, line, message }: Problem, home: string): string {
  return `Line ${line}${file === home ? "" : ` of ${nameOf(file)}`}: ${message}`;
}
