let count = 0;

/** What a host would have read, from each path's text or bytes. */
export function filesOf(contents: Record<string, string | ArrayLike<number>>) {
  return Object.fromEntries(
    Object.entries(contents).map(([path, content]) => {
      const bytes =
        typeof content === "string" ? new TextEncoder().encode(content) : Uint8Array.from(content);
      return [path, { id: `${path} ${count++}`, bytes }];
    }),
  );
}
