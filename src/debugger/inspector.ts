import type { DebugProtocol } from "@vscode/debugprotocol";
import { isWritten, placeOf, writtenNames } from "../dialects/places";
import { UsageError } from "../headless/errors";
import { typeName } from "../ops/types";
import { shortenedValue } from "../text/wording";
import type { Debuggee } from "./debuggee";
import { hoveredAt, inlineEntries } from "./editor-values";
import { Expressions } from "./expressions";
import { type Frame, framesOf } from "./frames";
import { guessesOf } from "./guesses";
import { type HazardAccount, accountOf } from "./hazards";
import type { Hovered, InlineValue, Position, ReachQuestion } from "./messages";
import { groupsOf } from "./scopes";
import { type Origin, clientRange, located, writtenName } from "./sources";
import { Variables } from "./variables";

const INLINE_LENGTH = 72;
/** `n,x` shows `n` in hexadecimal. */
const HEX_SUFFIX = /,\s*[xh]\s*$/;

/** Answers questions about the step that a trace is at. A frame's id is its depth, from 1. */
export class Inspector {
  readonly expressions: Expressions;
  readonly variables: Variables;

  constructor(
    readonly debuggee: Debuggee,
    readonly origin: Origin,
    newReference: () => number,
  ) {
    const { shader, file } = debuggee;
    this.expressions = new Expressions(debuggee);
    this.variables = new Variables(guessesOf(this.expressions.scene, file), newReference, (type) =>
      writtenNames(shader.source, typeName(type)),
    );
  }

  stackFrames(): DebugProtocol.StackFrame[] {
    const { shader, trace } = this.debuggee;
    return framesOf(trace.spot).map(({ site: { owner }, span }, depth) => ({
      id: depth + 1,
      name: owner ? writtenName(shader.source, owner.declaration) : "(module scope)",
      ...located(shader.source, span, this.origin),
      ...(!isWritten(shader.source, span) && { presentationHint: "subtle" as const }),
    }));
  }

  scopes(frameId: number): DebugProtocol.Scope[] {
    const account = frameId === 1 ? this.account(false) : undefined;
    return groupsOf(this.debuggee, this.frame(frameId), account).map(({ name, hint, entries }) => ({
      name,
      presentationHint: hint,
      variablesReference: this.variables.referenceTo(entries),
      expensive: false,
    }));
  }

  account(isHex: boolean): HazardAccount | undefined {
    return accountOf(this.debuggee, this.expressions, isHex);
  }

  evaluate(given: string, frameId = 1, isHex = false): DebugProtocol.EvaluateResponse["body"] {
    const text = given.replace(HEX_SUFFIX, "");
    const result = this.expressions.evaluate(text, this.frame(frameId).site);
    const expression = /^[\p{XID_Continue}.[\]]+$/u.test(text) ? text : `(${text})`;
    const entry = { name: text, expression, ...result };
    const row = this.variables.row(entry, isHex || text !== given);
    const { value, type, variablesReference, indexedVariables } = row;
    return { result: value, type, variablesReference, indexedVariables };
  }

  inlineValues(frameId: number, isHex: boolean): InlineValue[] {
    return inlineEntries(this.debuggee, this.frame(frameId)).map(({ place, entry }) => ({
      file: place.file,
      line: clientRange(place, this.origin).line,
      text: `${entry.name} = ${shortenedValue(this.variables.textOf(entry, isHex), INLINE_LENGTH)}`,
    }));
  }

  hovered(frameId: number, { file, line, column }: Position): Hovered | undefined {
    const { debuggee, expressions, origin } = this;
    const asked = { file, line: line + 1 - origin.line, column: column + 1 - origin.column };
    const found = hoveredAt(debuggee, expressions, this.frame(frameId), asked);
    return found && { ...clientRange(found.place, origin), expression: found.text };
  }

  /** For finding the pixels that come to the statement that a frame is at. */
  reachQuestion(frameId: number): ReachQuestion | undefined {
    const { launch, shader, subject } = this.debuggee;
    const { site } = this.frame(frameId);
    if (!("pixel" in subject) || !isWritten(shader.source, site.span)) return undefined;
    const { file, line } = placeOf(shader.source, site.span);
    return { launch: { ...launch, subject }, start: site.span.start, file, line };
  }

  frame(id: number): Frame {
    const frame = framesOf(this.debuggee.trace.spot)[id - 1];
    if (!frame) throw new UsageError("That function is not running at this step.");
    return frame;
  }
}
