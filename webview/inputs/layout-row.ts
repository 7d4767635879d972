import { sizeOf } from "../../src/headless/extents";
import { strideOf } from "../../src/language/layout";
import { typeName } from "../../src/ops/types";
import { countSettings } from "../../src/protocol/panel-inputs";
import { tableLength } from "../../src/scene/buffers";
import type { Variable } from "../../src/scene/scene";
import { messageOf } from "../../src/text/diagnostic";
import { button, link, textArea } from "../controls";
import { element, setChildren, setText, tableHead } from "../dom";
import { applyingBytes, decodeStretch, findMismatches, lengthIn } from "./decode";
import { Fold } from "./fold";
import type { Model } from "./model";
import { type Pasted, readPasted } from "./pasted-bytes";
import { type Actions, Messages, type Row } from "./row";
import { type Stretch, stretchesOf } from "./stretches";

const FIRST_ELEMENTS = 2;
const MAX_ROWS = 2000;
const EXAMPLES = "Float32Array(4) [1, 2, 3, 4], a hex dump, or a list of bytes";

/** Where a buffer's bytes lie, and what the shader would make of those that a host has packed. */
export function layoutRow(name: string, actions: Actions): Row<{ readonly variable: Variable }> {
  let [text, most, drawn] = ["", FIRST_ELEMENTS, [] as unknown[]];
  let apply: (() => void) | undefined;
  const refresh = (): void => {
    actions.refresh();
  };
  const table = element("table", { "aria-label": `Layout of ${name}` });
  const more = link("Show more elements", () => {
    most *= 4;
    refresh();
  });
  const box = textArea(
    `Bytes that the host gives ${name}`,
    `Paste the host's bytes: ${EXAMPLES}`,
    (own) => {
      text = own;
      refresh();
    },
  );
  const applyButton = button("Use These Values", () => apply?.());
  const verdict = element("span", { class: "quiet", "aria-live": "polite" });
  const messages = new Messages();
  const foot = element("div", { class: "input-tools" }, applyButton, verdict);
  const body = element(
    "div",
    { class: "input-layout" },
    box,
    messages.element,
    foot,
    element("div", { class: "scrolls" }, table),
    more,
  );
  const fold = new Fold(name, false, refresh, body);

  const draw = (variable: Variable, { scene }: Model, length: number): void => {
    let pasted: Pasted | undefined;
    let notes: string[] = [];
    try {
      pasted = text.trim() ? readPasted(text) : undefined;
    } catch (error) {
      notes = [`Cannot read these as the bytes of \`${name}\`. ${messageOf(error)}`];
    }
    const bytes = pasted?.bytes;
    if (bytes) notes = findMismatches(variable, bytes);
    const stretches: Stretch[] = [];
    for (const stretch of stretchesOf(
      name,
      variable.type,
      bytes ? lengthIn(variable, bytes) : length,
      most,
    )) {
      if (stretches.push(stretch) === MAX_ROWS) break;
    }
    const heads = ["Offset", "Size", "Align", "Member", "Type", ...(bytes ? ["Pasted"] : [])];
    const isCut = stretches.length === MAX_ROWS;
    setChildren(
      table,
      isCut &&
        element("caption", { class: "caveat" }, `Only the first ${MAX_ROWS} rows are listed.`),
      tableHead(heads),
      element("tbody", { class: "code" }, ...stretches.map((stretch) => tableRow(stretch, bytes))),
    );
    more.hidden = isCut || !stretches.some(({ kind }) => kind === "skipped");
    messages.show(notes);
    const changes = bytes ? applyingBytes(scene, variable, bytes) : {};
    apply = () => {
      actions.change(changes);
    };
    foot.hidden = !pasted;
    applyButton.disabled = countSettings(changes) === 0;
    const fit = notes.length === 0 ? " The size is right, and the padding is empty." : "";
    setText(verdict, pasted ? `Read as ${pasted.readAs}: ${pasted.bytes.length} bytes.${fit}` : "");
  };

  return {
    element: fold.element,
    show({ variable }, model) {
      const { scene, moment = { width: 1, height: 1, time: 0 } } = model;
      const last = scene.tables.findLast((own) => own.variable === name);
      const length = last ? tableLength(last, moment) : 1;
      const { space, type, binding } = variable;
      const place = binding ? `@group(${binding.group}) @binding(${binding.binding}) ` : "";
      const isOpen = fold.show(`${place}${space}, ${sizeOf(type, length)} bytes`);
      const now = [variable, length, text, most];
      if (!isOpen || now.every((part, index) => part === drawn[index])) return;
      drawn = now;
      draw(variable, model, length);
    },
  };
}

function tableRow(stretch: Stretch, bytes: Uint8Array | undefined): HTMLElement {
  const { kind, name, type, depth, offset, size, align } = stretch;
  const own = /(?:[^.[\]]+|\[\d+\])$/.exec(name)?.[0] ?? name;
  const label =
    kind === "padding" ? "padding" : kind === "skipped" ? `${size / strideOf(type)} more` : own;
  const member = element("th", { scope: "row", title: name }, label);
  member.style.paddingLeft = `${depth * 1.5}ch`;
  const decoded = bytes && decodeStretch(stretch, bytes);
  const cells = [offset, size, kind === "padding" ? "" : align].map((figure) =>
    element("td", { class: "figure" }, String(figure)),
  );
  const stride = type.kind === "array" ? `, stride ${strideOf(type.element)}` : "";
  return element(
    "tr",
    { class: `${kind}${decoded?.isWrong ? " wrong" : ""}` },
    ...cells,
    member,
    element("td", { class: "quiet" }, kind === "padding" ? "" : typeName(type) + stride),
    decoded && element("td", { class: "pasted" }, decoded.text),
  );
}
