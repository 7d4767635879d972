import type { Origin } from "../../ir/code";
import type { Primitive } from "../../ops/primitive";
import { FLOAT_FORMATS, type FloatFormat } from "../../ops/scalar/format";
import { isFloat } from "../../ops/types";
import { type QuickRule, quickRuleOf } from "./quick";
import { type Shortcut, shortcutOf } from "./shortcuts";
import { type Tangent, tangentOf } from "./tangents";
import { type Threshold, thresholdOf } from "./thresholds";

/** A primitive at one place in the source, with the rules that go beyond its interval. */
export interface Operation {
  readonly primitive: Primitive;
  readonly origin: Origin | undefined;
  /** Of its result, if that is a float. */
  readonly format: FloatFormat | undefined;
  readonly shortcut: Shortcut | undefined;
  readonly quickRule: QuickRule | undefined;
  readonly tangent: Tangent | undefined;
  readonly threshold: Threshold | undefined;
}

export function operationOf(
  primitive: Primitive,
  origin?: Origin,
  tangent = tangentOf(primitive),
): Operation {
  const { result } = primitive;
  return {
    primitive,
    origin,
    format: isFloat(result) ? FLOAT_FORMATS[result] : undefined,
    shortcut: shortcutOf(primitive),
    quickRule: quickRuleOf(primitive),
    tangent,
    threshold: thresholdOf(primitive),
  };
}
