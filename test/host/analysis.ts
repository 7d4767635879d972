import assert from "node:assert/strict";
import { analyzeRequest, planJob } from "../../src/extension/analysis";
import { test } from "./runner";
import { shader } from "./shaders";

// No shader is known to make the core throw, so it is handed data that breaks its types.
test("an exception while a shader is read becomes an error that the panel is sent", () => {
  const analysis = analyzeRequest({ file: "a.wgsl", text: null as never });
  assert.match(analysis.diagnostics[0].message, /^WGSL Lens hit a bug of its own/);
  const { job, problem } = planJob(analysis);
  assert.deepEqual([job, problem?.message], [undefined, analysis.diagnostics[0].message]);
});

test("so does an exception while it is instrumented", () => {
  const analysis = analyzeRequest({ file: "a.wgsl", text: shader() });
  const { job, problem } = planJob({ ...analysis, shader: {} as never });
  assert.equal(job, undefined);
  assert.match(problem?.message ?? "", /^WGSL Lens hit a bug of its own/);
});

test("an entry point that was chosen and has gone gives way to the first", () => {
  const text = shader() + shader().replace("main", "second");
  const drawn = (entry: string) => analyzeRequest({ file: "a.wgsl", text, entry }).shader?.scene;
  assert.equal(drawn("second")?.entry, "second");
  assert.equal(drawn("renamed")?.entry, "main");
});
