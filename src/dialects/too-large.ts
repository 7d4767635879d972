import { SourceError } from "../text/diagnostic";
import { type Limit, pastLimit } from "../text/limits";
import type { Span } from "../text/span";

/** Ends a link, since to go on would take the time or the memory that the limit saves. */
export class TooLarge extends SourceError {
  constructor(subject: string, passed: Limit, span: Span) {
    super(pastLimit(subject, passed), span);
  }
}
