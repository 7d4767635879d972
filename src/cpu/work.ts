/** Long work, which yields the share that is done so that its caller can show it or give up. */
export type Work<Result> = Generator<number, Result, undefined>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Gives nothing if the work has to stop. */
export function* until<Result>(
  mustStop: () => boolean,
  work: Work<Result>,
): Work<Result | undefined> {
  for (let step = work.next(); !mustStop(); step = work.next()) {
    if (step.done) return step.value;
    yield step.value;
  }
  return undefined;
}
