/** Remarks such as `(guessed)` that follow a value. A vector's brackets come after a separator. */
const REMARKS = /(?<![,:| ])(?: +\([^()]*\))+$/;

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;
}

/** The first few names, and an ellipsis if there are more. */
export function listOf(names: readonly string[], most: number): string {
  return [...names.slice(0, most), ...(names.length > most ? ["…"] : [])].join(", ");
}

/** Cuts between items, because part of a number reads as another number. Remarks on the value stay. */
export function shortenedValue(text: string, length: number): string {
  if (text.length <= length) return text;
  const [remarks = ""] = REMARKS.exec(text) ?? [];
  const value = text.slice(0, text.length - remarks.length);
  const cut = value.length > length ? value.lastIndexOf(", ", length) : -1;
  return cut < 0 ? text : `${value.slice(0, cut)}, …${remarks}`;
}
