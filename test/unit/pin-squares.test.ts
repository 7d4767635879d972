import { expect, test } from "vitest";
import { squaresAroundPin } from "../../webview/proof/regions";
import type { PanelState } from "../../webview/state";

test("squares that a corner cuts to the same pixels are listed once", () => {
  const state = { view: { pinned: [0, 0] } } as unknown as PanelState;
  const squares = squaresAroundPin(state, { width: 8, height: 8 });
  expect(squares.map(({ width }) => width)).toEqual([8, 2, 1]);
});
