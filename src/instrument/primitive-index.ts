import type { Edit } from "../text/edits";

const ENABLE = /\benable\b[^;]*;/g;
const BUILTIN = /(?<=@\s*builtin\s*\(\s*)primitive_index\b/g;

/**
 * We count triangles ourselves, so a shader needs no such feature of the device. The builtin is
 * swapped for another of its type, which leaves every offset as it was. `code` has no comments.
 */
export function withoutPrimitiveIndex(code: string): Edit[] {
  if (!code.includes("primitive_index")) return [];
  const directives = [...code.matchAll(ENABLE)].filter(([text]) =>
    text.includes("primitive_index"),
  );
  if (directives.length === 0) return [];
  const edit = ({ 0: old, index: start }: RegExpExecArray, text: string): Edit => ({
    start,
    end: start + old.length,
    text: text.padEnd(old.length),
  });
  const blank = (text: string): string => text.replace(/\S/g, " ");
  const standIn = code.includes("sample_mask") ? "sample_index" : "sample_mask";
  return [
    ...directives.map((match) => {
      const rest = match[0].replace(/primitive_index\s*,?/g, blank);
      return edit(match, /^enable\s*;$/.test(rest) ? blank(rest) : rest);
    }),
    ...[...code.matchAll(BUILTIN)].map((match) => edit(match, standIn)),
  ];
}
