/** Gives whole numbers below its argument, in an order that the seed fixes. */
export function seededDice(seed: number): (sides: number) => number {
  let state = seed;
  return (sides) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * sides);
  };
}

/** The text after one slip of the kind that typing makes. */
export function mutated(text: string, roll: (sides: number) => number): string {
  const tokens = text.match(/\s*(?:[\p{L}\p{N}_]+|\/\/|\S)|\s+/gu) ?? [""];
  const [here, there] = [roll(tokens.length), roll(tokens.length)];
  const isWord = (token: string): boolean => /\w/.test(token);
  const alike = tokens.filter((token) => isWord(token) === isWord(tokens[here]));
  const slips = [
    () => [text.slice(0, roll(text.length))],
    () => tokens.toSpliced(here, 1 + roll(3)),
    () => tokens.toSpliced(here, 0, tokens[there]),
    () => tokens.with(here, tokens[there]).with(there, tokens[here]),
    () => tokens.with(here, alike[roll(alike.length)]),
    () => tokens.with(here, `${tokens[here]}${["\n", "\r\n", " // @print\n"][roll(3)]}`),
  ];
  return slips[roll(slips.length)]().join("");
}
