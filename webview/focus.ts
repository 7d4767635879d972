const CONTROLS =
  "button, select, input, summary, [tabindex='0'], vscode-button, vscode-checkbox, vscode-dropdown, vscode-text-field";
const REGIONS = ":is(section, [role=group]):not([tabindex='0'])";

/** Where the user has put the focus, and how to know that control again if it is made anew. */
interface Place {
  readonly control: HTMLElement;
  readonly name: string;
  /** How many controls of that name come before it in its region. */
  readonly rank: number;
  /** The innermost is first. */
  readonly regions: readonly HTMLElement[];
}

/**
 * A control that is removed, hidden or disabled would drop the focus. Its region holds the focus
 * instead, and hands it back if that control, or one of the same name, returns before the next key.
 */
export function keepFocus(page: HTMLElement): void {
  let place: Place | undefined;
  const leave = (): void => {
    place = undefined;
  };
  const restore = (): void => {
    if (!place || !document.hasFocus()) return;
    const { control, name, rank, regions } = place;
    const region = regions.find(isUsable);
    const heir = isUsable(control) ? control : region && namesakes(region, name)[rank];
    if (heir && isUsable(heir)) {
      if (heir !== document.activeElement) heir.focus({ preventScroll: true });
      if (heir === document.activeElement) return;
    }
    region?.setAttribute("tabindex", "-1");
    region?.focus({ preventScroll: true });
  };

  page.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && !isRegion(target)) place = placeOf(target);
  });
  page.addEventListener("focusout", ({ target }) => {
    if (isRegion(target)) target.removeAttribute("tabindex");
  });
  page.addEventListener(
    "keydown",
    ({ target, key }) => {
      if (key === "Tab" || isRegion(target)) leave();
    },
    { capture: true },
  );
  page.addEventListener("pointerdown", leave, { capture: true });
  addEventListener("blur", leave);
  new MutationObserver(() => {
    restore();
    // The toolkit's controls can take the focus only once they have been drawn.
    if (place && place.control !== document.activeElement) requestAnimationFrame(restore);
  }).observe(page, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled"],
  });
}

/** VS Code gives the focus to the page as a whole, where no key would do anything. */
export function enterAt(control: HTMLElement): void {
  addEventListener("focus", () => {
    if (document.activeElement === document.body) control.focus();
  });
}

/** Runs the action that a key has, and keeps that key from the browser and from VS Code's bindings. */
export function onKeys(
  target: HTMLElement | SVGElement,
  actionFor: (event: KeyboardEvent) => (() => void) | undefined,
): void {
  (target as HTMLElement).addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}

/** The same for keys that are pressed with no modifier, by their names. */
export function onPlainKeys(
  target: HTMLElement | SVGElement,
  actions: Readonly<Record<string, () => void>>,
): void {
  onKeys(target, (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.shiftKey;
    return isPlain && event.target === target ? actions[event.key] : undefined;
  });
}

function placeOf(control: HTMLElement): Place {
  const regions: HTMLElement[] = [];
  for (let own = control.parentElement; own; own = own.parentElement)
    if (own.matches(REGIONS)) regions.push(own);
  const name = nameOf(control);
  const rank = regions[0] ? namesakes(regions[0], name).indexOf(control) : 0;
  return { control, name, rank, regions };
}

function namesakes(region: HTMLElement, name: string): HTMLElement[] {
  return [...region.querySelectorAll<HTMLElement>(CONTROLS)].filter((own) => nameOf(own) === name);
}

function nameOf(control: HTMLElement): string {
  return control.getAttribute("aria-label") ?? control.textContent;
}

function isRegion(target: EventTarget | null): target is HTMLElement & { tabIndex: -1 } {
  return target instanceof HTMLElement && target.matches(REGIONS);
}

function isUsable(control: HTMLElement): boolean {
  return control.isConnected && !control.closest("[hidden], [disabled]");
}
