const PLAIN_WORD = /^[\w.,:=+/-]+$/;
/** PowerShell reads `4,6` as a list. */
const PLAIN_WINDOWS_WORD = /^[\w.:=+/\\-]+$/;

/** A command that can be pasted into this platform's shell. */
export function commandText(words: readonly string[], platform = process.platform): string {
  return words.map(platform === "win32" ? quotedForWindows : quotedForPosix).join(" ");
}

function quotedForPosix(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Double quotes are the only kind that both cmd and PowerShell take. */
function quotedForWindows(word: string): string {
  if (PLAIN_WINDOWS_WORD.test(word)) return word;
  // Backslashes are themselves, except before a quotation mark.
  return `"${word.replace(/\\+(?="|$)/g, "$&$&").replaceAll('"', '""')}"`;
}
