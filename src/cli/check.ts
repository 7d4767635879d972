import { clearLine, cursorTo } from "node:readline";
import { Check } from "../check/check";
import { type Verdict, countVerdicts, surplusUnknowns } from "../check/verdict";
import { scopeText } from "../check/words";
import { UsageError } from "../headless/errors";
import type { ShaderFile } from "../headless/shader-file";
import { type Shader, prepare } from "../shader/prepare";
import { entriesOf } from "../shader/staged";
import { withoutControls } from "../text/plain";
import type { CommonOptions } from "./options";
import type { Outcome, Result } from "./outcome";
import { run } from "./run";
import { verdictJson, verdictLines } from "./verdicts";

export interface CheckOptions extends CommonOptions {
  readonly strict?: boolean;
  /** In seconds. */
  readonly budget: number;
}

const PROGRESS_MS = 200;

/** A file that cannot be checked does not stop the others. */
export async function check(paths: readonly string[], options: CheckOptions): Promise<Result> {
  const all: { verdict: Verdict; file: ShaderFile }[] = [];
  const perform = (file: ShaderFile): Promise<Outcome> => {
    if (options.engine === "gpu")
      throw new UsageError("`check` proves what the CPU engine computes, and has no GPU engine.");
    const shaders = shadersOf(file, options);
    const verdicts = search(new Check(shaders, file.moment), file, options.budget);
    all.push(...verdicts.map((verdict) => ({ verdict, file })));
    const covers = scopeText(
      shaders.map(({ scene }) => scene),
      file.moment,
    );
    const summary = `${file.prepared.source.file}: ${tally(verdicts)}, over ${covers}.`;
    const surplus = surplusUnknowns(verdicts);
    const listed = verdicts.filter((verdict) => !surplus.includes(verdict));
    const more =
      surplus.length > 0 ? [`… and ${surplus.length} more unknown, which --json lists.`] : [];
    return Promise.resolve({
      json: { covers, entries: shaders.map(({ scene }) => scene.entry) },
      lines: [
        ...listed.flatMap((verdict) => verdictLines(file, verdict, options)),
        ...more,
        summary,
      ],
      ranged: file
        .requireShader()
        .scene.inputs.filter(({ ranges }) => ranges?.every(Boolean))
        .map(({ name }) => name),
    });
  };
  const results: Result[] = [];
  for (const path of paths) results.push(await run({ perform }, path, options));
  const { refuted, unknown } = countVerdicts(all.map(({ verdict }) => verdict));
  const hasFailed = refuted > 0 || (options.strict === true && unknown > 0);
  return {
    json: {
      verdicts: all.map(({ file, verdict }) => verdictJson(file, verdict)),
      files: results.map(({ json }, index) => ({ file: paths[index] ?? "", ...json })),
    },
    lines: results.flatMap(({ lines }) => lines),
    problems: results.flatMap(({ problems }) => problems),
    status: Math.max(Number(hasFailed), ...results.map(({ status }) => status)),
  };
}

/** The entry point that was named, or else enough scenes to run every one. */
function shadersOf(file: ShaderFile, { entry }: CheckOptions): Shader[] {
  const first = file.requireShader();
  const shaders = [first];
  for (const { name } of entry === undefined ? file.prepared.entryPoints : []) {
    const running = shaders.flatMap(({ program, scene }) => entriesOf(program, scene));
    if (running.some((own) => own.name === name)) continue;
    const { shader, obstacle, diagnostics } = prepare({ ...first.request, entry: name });
    if (shader) shaders.push(shader);
    else file.report(...(obstacle ? [obstacle] : diagnostics));
  }
  return shaders;
}

function search(checking: Check, file: ShaderFile, seconds: number): Verdict[] {
  const start = performance.now();
  const steps = checking.steps(seconds * 1000);
  for (let shownAt = start; !steps.next().done;) {
    if (performance.now() - shownAt < PROGRESS_MS) continue;
    shownAt = performance.now();
    const spent = `${Math.floor((shownAt - start) / 1000)} of ${seconds} s`;
    showProgress(() => `${spent}: ${tally(checking.verdicts)} in ${file.prepared.source.file}`);
  }
  showProgress(() => "");
  return checking.verdicts;
}

/** One line that is written over, and only on a terminal. */
function showProgress(text: () => string): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  cursorTo(stderr, 0);
  stderr.write(withoutControls(text()).slice(0, stderr.columns - 1));
  clearLine(stderr, 1);
}

function tally(verdicts: readonly Verdict[]): string {
  const { proved, refuted, unknown } = countVerdicts(verdicts);
  return `${proved} proved, ${refuted} refuted, ${unknown} unknown`;
}
