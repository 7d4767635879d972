import type { Linking } from "../dialect";
import type { Toy } from "./toy";

const ENTRY_POINT = /@\s*compute\b[^{;]*?\bfn\s+(\p{XID_Continue}+)/gu;

/** Four words for each pixel of 1920×1080. The site gives four times as much, which we copy each frame. */
const STORAGE_BYTES = 1 << 25;

/** The settings that make a scene run as the site would run it. */
export function scheduleSettings(toy: Toy, linking: Linking): string[] {
  const { rules, size, usedDefines } = toy;
  const entries = [...toy.lines.code.join("\n").matchAll(ENTRY_POINT)].map(([, name = ""]) => name);
  for (const { entry, span } of rules.filter((rule) => !entries.includes(rule.entry))) {
    const message = `There is no compute entry point \`${entry}\`, so this does nothing.`;
    linking.report({ severity: "warning", message, span });
  }
  const holding = [
    ...new Map(rules.map((rule) => [`${rule.entry} ${rule.setting}`, rule])).values(),
  ];
  const passes = entries.filter(
    (name) => !holding.some(({ entry, counts }) => entry === name && counts.includes(0)),
  );
  const isSized = usedDefines.has("SCREEN_WIDTH") || usedDefines.has("SCREEN_HEIGHT");
  return [
    ...(passes.length > 0 ? [`scene:passes = ${passes.join(", ")}`] : []),
    "scene:dispatch = width, height, 1",
    "scene:keep = true",
    "scene:linear = true",
    `scene:storage = ${STORAGE_BYTES}`,
    ...(isSized ? [`scene:size = ${size.width}x${size.height}`] : []),
    ...holding
      .filter(({ entry }) => passes.includes(entry))
      .map(
        ({ entry, setting, counts }) => `pass:${entry}.${setting} = ${counts.join(", ") || "true"}`,
      ),
  ];
}
