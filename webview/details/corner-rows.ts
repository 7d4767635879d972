import type { Type } from "../../src/ops/types";
import { type Between, cornerText } from "../../src/report/at-pixel";
import type { Interpolation } from "../../src/report/interpolation";
import { hitsText } from "../../src/report/values";
import { rowOfVertex } from "../../src/report/vertices";
import { link } from "../controls";
import { tabledGeometry } from "../derived";
import { element, setText } from "../dom";
import type { PanelStore } from "../state";
import { VERTEX_TABLE, changeTable } from "../tables/places";

const SCALARS = 64;

const BLEND =
  "The perspective-correct blend of the three corners' values at the middle of this pixel. " +
  "It is worked out here: the fragment stage is not given it.";

/** A vertex print at a pixel: the interpolated value, and that of each corner of the triangle. */
export class CornerRows {
  /** For the print's own row. */
  readonly interpolated = element("div", { class: "interpolated" });
  /** A row of its own, since three values need the card's whole width. */
  readonly row = element("tr");
  private readonly how = element("span", { class: "quiet how" });
  private readonly value = element("span", { class: "code" });
  private readonly corners: { name: HTMLElement; value: HTMLElement }[];
  private between?: Between;

  constructor(
    private readonly store: PanelStore,
    private readonly type: Type,
  ) {
    this.corners = [0, 1, 2].map((corner) => ({
      name: link("", () => {
        this.findInTable(corner);
      }),
      value: element("span", { class: "code" }),
    }));
    this.interpolated.append(this.value, " ", this.how);
    const cells = this.corners.map(({ name, value }) =>
      element("div", { class: "corner" }, name, value),
    );
    this.row.append(
      element("td", { colspan: "5" }, element("div", { class: "corners" }, ...cells)),
    );
  }

  show(between: Between | undefined): void {
    this.between = between;
    this.interpolated.hidden = this.row.hidden = !between;
    if (!between) return;
    const { interpolation, corners } = between;
    const { notation } = this.store.state.view;
    const [how, detail] = wordsFor(interpolation);
    setText(this.how, how);
    this.how.title = detail;
    const isNone = interpolation.kind === "none";
    setText(this.value, isNone ? "" : hitsText(this.type, interpolation.hits, SCALARS, notation));
    for (const [index, { name, value }] of this.corners.entries()) {
      const corner = corners[index];
      setText(name, corner ? `vertex ${corner.vertex}` : "");
      setText(value, corner ? cornerText(this.type, corner.hits, SCALARS, notation) : "");
    }
  }

  private findInTable(corner: number): void {
    const [{ shown }, id] = [this.store.state, this.between?.corners[corner]];
    const geometry = shown && tabledGeometry(shown.shot.loaded);
    if (!geometry || !id) return;
    const row = rowOfVertex(geometry, id);
    changeTable(this.store, VERTEX_TABLE, { row, isSought: true, isOpen: true });
  }
}

function wordsFor(interpolation: Interpolation): [how: string, detail: string] {
  if (interpolation.kind === "none") return [`no blend: ${interpolation.reason}`, ""];
  if (interpolation.kind === "blend") return ["blend of corners", BLEND];
  const { name } = interpolation;
  return [
    "interpolated",
    `The corners' values are those of the output ${name}. This is what the fragment stage was given for it.`,
  ];
}
