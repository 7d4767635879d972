// Each of these runs in the panel's page, so none can use anything outside its own body.

/** What sticks out of the panel, or makes it scroll. Tables that scroll by themselves may. */
export function overflows(body: HTMLElement): string[] {
  const edge = body.clientWidth + 0.5;
  const outside = [...body.querySelectorAll("main *")].filter((own) => {
    const isInScroller = own.parentElement?.closest(".sheet, .scrolls, .facts, .viewport, .unseen");
    if (isInScroller || !own.checkVisibility()) return false;
    const { left, right } = own.getBoundingClientRect();
    return left < 0 || right > edge;
  });
  const wide = [...body.querySelectorAll(".details, .bar, .findings, .bounds")].filter(
    (own) => own.scrollWidth > own.clientWidth,
  );
  const tall = [body.ownerDocument.documentElement].filter(
    (own) => own.scrollHeight > own.clientHeight,
  );
  return [...outside, ...wide, ...tall].map(
    (own) => `${own.localName}.${own.className}: ${own.textContent.slice(0, 30)}`,
  );
}

/** The texts whose contrast with what lies behind them is under WCAG's 4.5, and how many were read. */
export function faintTexts(body: HTMLElement): { faint: string[]; count: number } {
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
  const paper = getComputedStyle(body).getPropertyValue("--vscode-editor-background");
  const luminance = (layers: string[]): number => {
    for (const color of [paper, ...layers]) {
      context.fillStyle = color;
      context.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...context.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const holders = [...body.querySelectorAll("main *")].filter(
    (own) =>
      [...own.childNodes].some((node) => node instanceof Text && node.data.trim()) &&
      own.checkVisibility() &&
      !own.closest(".unseen, [disabled]"),
  );
  const faint = holders.flatMap((holder) => {
    const behind: string[] = [];
    for (let own: Element | null = holder; own; own = own.parentElement)
      behind.unshift(getComputedStyle(own).backgroundColor);
    const pair = [behind, [...behind, getComputedStyle(holder).color]].map(luminance);
    const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    return ratio < 4.5 ? `${holder.localName}.${holder.className}: ${ratio.toFixed(2)}` : [];
  });
  return { faint: [...new Set(faint)], count: holders.length };
}

/** The name of what has the focus, if it also shows a ring. */
export function ringedName(body: HTMLElement): string | undefined {
  const focused = body.ownerDocument.activeElement!;
  const inner = focused.shadowRoot?.activeElement ?? focused;
  if (getComputedStyle(inner).outlineStyle === "none") return undefined;
  return focused.getAttribute("aria-label") ?? focused.textContent;
}
