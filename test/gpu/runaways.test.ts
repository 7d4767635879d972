import { expect, test } from "vitest";
import { useEngines } from "../support/engines";

const { load } = useEngines();
const [MOMENT, LIMIT] = [{ width: 4, height: 2, time: 0 }, 600];

/** Each counts its passes in `n`, with how many it gets in the entry point and in another function. */
const LOOPS = {
  "round a barrier": ["while n >= 0 { workgroupBarrier(); n++; }", 16, 256],
  "with a barrier in `continuing`": [
    "loop { if n < 0 { break; } n++; continuing { workgroupBarrier(); } }",
    16,
    256,
  ],
  "with a barrier in its header": ["for (; n >= 0; workgroupBarrier()) { n++; }", 16, 256],
  "before a barrier": ["while n >= 0 { n++; }\nif n > 0 { workgroupBarrier(); }", 16, LIMIT],
} as const;

test.each(Object.entries(LOOPS))(
  "an endless loop %s makes the passes that its frame reports",
  async (_, [loop, inEntry, elsewhere]) => {
    const counting = `var n = 0;\n${loop}\n`;
    for (const [helper, body, passes] of [
      ["", counting, inEntry],
      [`fn count() -> i32 { ${counting} return n; }`, "let n = count();", elsewhere],
    ]) {
      const { gpu } = await load(
        `@group(0) @binding(0) var picture: texture_storage_2d<r32float, write>;
        ${helper}
        @compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
          ${body}
          textureStore(picture, id.xy, vec4f(f32(n))); // @print n
        }`,
        { loopLimit: LIMIT },
      );
      const { words, loopLimit = LIMIT } = await gpu.valueFrame(MOMENT, { print: 0, hit: "last" });
      expect([...new Set(words), loopLimit]).toEqual([passes, passes]);
    }
  },
);
