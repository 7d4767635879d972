import { resetEditor } from "./editor";

type Body = () => unknown;

const TEST_TIMEOUT_MS = 90_000;

/** Set this variable to a pattern to run only the tests whose names match it. */
const CHOSEN = new RegExp(process.env.HOST_TESTS ?? "");

/** The rig hides the workbench's chatter below this level, and the suite's output goes with it. */
const report = console.warn;

const tests: { name: string; body: Body }[] = [];

/** Registers a test. Tests run in order, in one editor that is cleared before each. */
export function test(name: string, body: Body): void {
  if (CHOSEN.test(name)) tests.push({ name, body });
}

export async function run(): Promise<void> {
  let failed = 0;
  for (const { name, body } of tests) {
    try {
      // On a busy machine a real editor can drop a command, so a test has a second try.
      await attempt(body).catch((error: unknown) => {
        report(`again   ${name}\n${stackOf(error)}`);
        return attempt(body);
      });
      report(`ok      ${name}`);
    } catch (error) {
      failed++;
      report(`FAILED  ${name}\n${stackOf(error)}`);
    }
  }
  report(`${tests.length - failed} passed, ${failed} failed`);
  if (tests.length === 0) throw new Error("No test is registered.");
  if (failed > 0) throw new Error(`${failed} of ${tests.length} tests failed.`);
}

async function attempt(body: Body): Promise<void> {
  await withinTimeout(resetEditor);
  await withinTimeout(body);
}

function stackOf(error: unknown): string | undefined {
  return error instanceof Error ? error.stack : String(error);
}

async function withinTimeout(body: Body): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error("The test timed out.")), TEST_TIMEOUT_MS);
  });
  try {
    await Promise.race([body(), timeout]);
  } finally {
    clearTimeout(timer);
  }
}
