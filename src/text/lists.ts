/** The item at an index that the caller knows to be in range. */
export function at<T>(list: ArrayLike<T>, index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`No item ${index} in a list of ${list.length}.`);
  return item;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  // Several times as fast as `Array.from`.
  const items: T[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

/** As `flat`, which takes ten times as long in Node 20. */
export function joined<T>(lists: readonly (readonly T[])[]): T[] {
  const items: T[] = [];
  for (const list of lists) for (const item of list) items.push(item);
  return items;
}
