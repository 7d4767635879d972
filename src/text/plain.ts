// Messages quote the user's text, names and paths, and each place that shows one reads some markup
// in it. These keep it text there.

/** Every character that ends a line comment in WGSL. */
export const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

/** Control characters but tabs and line ends, and those that reorder the text round them. */
const CONTROL = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** For a terminal or the debug console. The escapes are JSON's, so JSON keeps its meaning. */
export function withoutControls(text: string): string {
  return text.replace(CONTROL, (own) => `\\u${own.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A notification makes a link of `[text](command:…)`. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

/** For the middle of a line. Unlike a hover's `appendText`, it leaves spaces where it can wrap. */
export function withoutMarkdown(text: string): string {
  return text.replace(/[\\`*_~[\]<>&]/g, "\\$&");
}

/** A quick pick makes an icon of `$(name)`, unless a backslash comes first. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([a-z\d-]+(?:~[a-z]+)?\)/gi, "\\$&");
}

/** In a launch configuration, the editor runs the command that `${command:…}` names. */
export function withoutVariables(text: string): string {
  return text.replaceAll("${", "$ {");
}

export function asLineComments(text: string): string {
  return text
    .split(LINE_BREAK)
    .map((line) => `// ${line}\n`)
    .join("");
}
