export type Child = Node | string | false | undefined;
export type Attributes = Readonly<Record<string, string>>;

/** Strings become text nodes, so nothing from a shader is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, ...children);
}

export function svgElement(
  tag: keyof SVGElementTagNameMap,
  attributes: Attributes,
  ...children: Child[]
): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

export function fill<Made extends Element>(
  made: Made,
  attributes: Attributes,
  ...children: Child[]
): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  setChildren(made, ...children);
  return made;
}

export function setChildren(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Leaves equal text alone, so that a selection in it survives a redraw. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser gave no 2D canvas.");
  return context;
}

/** Setting a canvas's size clears and reallocates it, even when the size is the same. */
export function sizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** The context of a canvas that has been given this size, and is blank. */
export function cleared(
  canvas: HTMLCanvasElement,
  [width, height]: readonly [number, number],
): CanvasRenderingContext2D {
  sizeCanvas(canvas, width, height);
  const context = context2d(canvas);
  context.reset();
  return context;
}

/** A table's row of column headings. */
export function tableHead(headings: readonly string[]): HTMLElement {
  const cells = headings.map((text) => element("th", { scope: "col" }, text));
  return element("thead", {}, element("tr", {}, ...cells));
}

/** Scrolls only the card's parent. `scrollIntoView` would also shift the panel within the window. */
export function scrollToTop(card: HTMLElement): void {
  const parent = card.parentElement;
  parent?.scrollTo({ top: card.offsetTop - parseFloat(getComputedStyle(parent).paddingTop) });
}
