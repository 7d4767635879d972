export const NAME = String.raw`[_\p{XID_Start}]\p{XID_Continue}*`;

export const WORD = new RegExp(String.raw`(?<!\p{XID_Continue})${NAME}`, "gu");

/** A name or a path such as `a::b`, where it can stand for a declaration: after no `.` or `@`. */
export const REFERENCE = new RegExp(
  String.raw`(?<![\p{XID_Continue}@]|(?<!\.)\.\s*)${NAME}(?:\s*::\s*${NAME})*`,
  "gu",
);

/** A WESL import. One that lacks its `;` ends before the next declaration does. */
export const IMPORT = /(?<![\p{XID_Continue}.#:])import(?=\s*\{|\s+[_\p{XID_Start}])[^;@()=]*;?/gu;

export function isName(text: string): boolean {
  return new RegExp(`^${NAME}$`, "u").test(text);
}

/** Whether the code has a `let`, `var`, `const` or the like of this name. */
export function declares(code: string, name: string): boolean {
  const keyword = String.raw`\b(?:(?:let|var|const|override|fn|struct|alias)\s+|var\s*<[^>]*>\s*)`;
  return new RegExp(String.raw`${keyword}${name}(?!\p{XID_Continue})`, "u").test(code);
}
