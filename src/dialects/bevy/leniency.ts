import { type Edit, insertion } from "../../text/edits";
import type { GivenFile, Linking } from "../dialect";

/** An input or output of integers, from its attributes to its type. */
const INTEGER_IO =
  /((?:@\s*\w+\s*(?:\([^()]*\))?\s*)+)\w+\s*:\s*(?:[iu]32|vec[234](?:[iu]|\s*<\s*[iu]32))\b/g;
/** `&&`, `||`, and whatever ends an expression that may hold them. */
const LOGIC = /&&|\|\||[()[\]{};,]|[<>!=]=|=|\b(?:if|while|return|const_assert)\b/g;

/**
 * Bevy compiles with naga, which takes some things that WGSL forbids. Each is respelled as naga
 * reads it. `code` has spaces in place of all that is not compiled.
 */
export function leniency(
  { file, code }: Pick<GivenFile, "file" | "code">,
  { root }: Linking,
): Edit[] {
  const isUnsaid = file === root.file && !code.includes("derivative_uniformity");
  return [
    ...(isUnsaid ? [insertion(0, "diagnostic(warning, derivative_uniformity); ")] : []),
    ...flatIntegers(code),
    ...groupedConjunctions(code),
  ];
}

function flatIntegers(code: string): Edit[] {
  return [...code.matchAll(INTEGER_IO)].flatMap(({ 1: attributes = "", index }) => {
    const isBare = /@\s*location\b/.test(attributes) && !/@\s*interpolate\b/.test(attributes);
    return isBare ? insertion(index + attributes.length, "@interpolate(flat) ") : [];
  });
}

/** In `a && b || c`, the `&&` binds first. */
function groupedConjunctions(code: string): Edit[] {
  const edits: Edit[] = [];
  const outer: { from: number; hasAnd: boolean; followsOr: boolean }[] = [];
  let term = { from: 0, hasAnd: false, followsOr: false };
  for (const { 0: token, index } of code.includes("||") ? code.matchAll(LOGIC) : []) {
    const fresh = { from: index + token.length, hasAnd: false, followsOr: token === "||" };
    if (token === "&&") term.hasAnd = true;
    else if (token === "(" || token === "[") {
      outer.push(term);
      term = fresh;
    } else if (!/^.=$/.test(token)) {
      if (term.hasAnd && (term.followsOr || token === "||"))
        edits.push(insertion(term.from, "("), insertion(index, ")"));
      term = (token === ")" || token === "]" ? outer.pop() : undefined) ?? fresh;
    }
  }
  return edits;
}
