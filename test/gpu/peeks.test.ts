import { expect, test } from "vitest";
import { requestDawnAdapter } from "../../src/cli/dawn";
import { requestDevice } from "../../src/gpu/device";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { peekAt } from "../../src/prints/peek";
import { prepare } from "../../src/shader/prepare";
import { FILE, unmark } from "../support/marked-text";

test("a peek starts from what the shown shader has kept, and leaves that alone", async () => {
  const { text, spans } = unmark(`// @set scene:keep = true
    // @set cells = zeros
    @group(0) @binding(0) var<storage, read_write> cells: array<u32, 4>;
    @compute @workgroup_size(1) fn main() { cells[0] = «cells[0]» + 1; }`);
  const { program, source } = prepare({ file: FILE, text });
  const device = await requestDevice(await requestDawnAdapter());
  const compile = async (peek?) =>
    (await GpuShader.compile(device, instrument(prepare({ file: FILE, text, peek }).shader)))
      .shader;
  const [shown, peeking] = [await compile(), await compile(peekAt(program, source, spans[0]))];
  const moment = (step: number) => ({ width: 1, height: 1, time: 0, step });
  peeking.startFrom(shown);
  for (let step = 0; step < 4; step++) {
    await shown.drawFrame(moment(step));
    const { prints } = await peeking.invocation(moment(step), [0, 0, 0]);
    expect(prints[0].values).toEqual([[step]]);
  }
  peeking.destroy();
  const bytes = await shown.readBuffer(moment(4), { variable: "cells", offset: 0, size: 4 });
  expect(bytes[0]).toBe(5);
  device.destroy();
});
