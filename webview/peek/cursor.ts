import type { PeekMessage } from "../../src/protocol/peeks";
import { at } from "../../src/text/lists";
import { changeView } from "../actions";
import { iconButton } from "../controls";
import { isPictureless } from "../derived";
import type { PanelStore } from "../state";
import { loadCompanions } from "./companions";

/** While the view follows the cursor, shows what the host finds there in place of the picture. */
export function followCursor(store: PanelStore): (message: PeekMessage) => void {
  const showPicture = (): void => {
    store.update({ cursorPeek: undefined });
    if (store.state.view.value?.print.isAtCursor) changeView(store, { value: undefined });
  };
  loadCompanions(store, "cursorPeek", (id) => {
    if (store.state.cursorPeek?.asked?.id === id) showPicture();
  });
  store.watch(
    ({ view, cursorPeek }) => [view.followsCursor, cursorPeek?.companion],
    (follows, companion) => {
      if (!follows) showPicture();
      if (!follows || !companion) return;
      const { prints } = companion.loaded.job.instrumented;
      const { file, line, expression } = at(prints, prints.length - 1);
      const print = { file, line, expression, isAtCursor: true };
      // An edit brings the same value again, and its colours and range should stay.
      const { value } = store.state.view;
      const isSame =
        value?.print.isAtCursor &&
        value.print.expression === expression &&
        value.print.line === line;
      changeView(store, { value: isSame ? { ...value, print } : { print }, chart: undefined });
    },
  );
  return (asked) => {
    if (asked.job && store.state.view.followsCursor)
      store.update({ cursorPeek: { ...store.state.cursorPeek, asked } });
    else showPicture();
  };
}

export function setFollowing(store: PanelStore, isOn: boolean): void {
  changeView(store, { followsCursor: isOn, ...(isOn && { chart: undefined, value: undefined }) });
}

export function followToggle(store: PanelStore): HTMLElement {
  const toggle = iconButton("cursor", "Follow cursor", () => {
    setFollowing(store, !store.state.view.followsCursor);
  });
  toggle.classList.add("follow-cursor");
  store.watch(
    (state) => [state.view.followsCursor ?? false, isPictureless(state)],
    (isOn, hasNoPane) => {
      toggle.hidden = hasNoPane;
      toggle.setAttribute("aria-pressed", String(isOn));
    },
  );
  return toggle;
}
