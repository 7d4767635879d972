import type { Field, Ramp } from "../../src/scene/scene";
import { element, setText } from "../dom";
import { ORIGINS } from "./model";
import { type Row, rowElement, showOrigin } from "./row";

/** A `@location` that no vertex stage feeds. A mesh or a vertex stage is the way to change it. */
export function suppliedRow({ name }: Field): Row<{ readonly field: Field }> {
  const value = element("div", { class: "input-controls" });
  const origin = element("span", { class: "input-origin" });
  showOrigin(origin, ORIGINS.guess);
  return {
    element: rowElement(name, name, name, value, origin),
    show({ field }) {
      setText(value, (field.supplied ?? []).map(rampText).join(", "));
    },
  };
}

function rampText({ along, scale, bias }: Ramp): string {
  if (scale === 0) return String(bias);
  if (along === "x" || along === "y") return `${scale} × ${along} + ${bias}`;
  return `${bias} to ${bias + scale} ${along === "u" ? "across" : "down"}`;
}
