type Body = () => unknown;

const TEST_TIMEOUT_MS = 90_000;

const tests: { name: string; body: Body }[] = [];

/** Registers a test. Tests run in order, in one editor. */
export function test(name: string, body: Body): void {
  tests.push({ name, body });
}

export async function run(): Promise<void> {
  let failed = 0;
  for (const { name, body } of tests) {
    try {
      await withinTimeout(body);
      console.log(`ok      ${name}`);
    } catch (error) {
      failed++;
      console.log(`FAILED  ${name}\n${error instanceof Error ? error.stack : String(error)}`);
    }
  }
  console.log(`${tests.length - failed} passed, ${failed} failed`);
  if (tests.length === 0) throw new Error("No test is registered.");
  if (failed > 0) throw new Error(`${failed} of ${tests.length} tests failed.`);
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
