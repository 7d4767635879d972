/** Calls `act` at once if it has been quiet, and otherwise later, with the newest arguments. */
export function throttled<Arguments extends unknown[]>(
  milliseconds: number,
  act: (...values: Arguments) => void,
): (...values: Arguments) => void {
  let isResting = false;
  let waiting: Arguments | undefined;
  const call = (...values: Arguments): void => {
    waiting = isResting ? values : undefined;
    if (isResting) return;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      if (waiting) call(...waiting);
    }, milliseconds);
    act(...values);
  };
  return call;
}
