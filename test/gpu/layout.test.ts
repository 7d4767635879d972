import fc from "fast-check";
import { expect, test } from "vitest";
import { layoutOf, roundUp } from "../../src/language/layout";
import { scalarsOf, typeName } from "../../src/ops/types";
import { toWord } from "../../src/ops/words";
import { pack } from "../../src/scene/pack";
import { times } from "../../src/text/lists";
import { MOMENT, useEngines, valuesOf } from "../support/engines";

const { load } = useEngines();

const side = fc.integer({ min: 2, max: 4 });
const scalar = fc.constantFrom("f32", "i32", "u32");
const leaf = fc.oneof(
  fc.record({ kind: fc.constant("scalar"), scalar }),
  fc.record({ kind: fc.constant("vector"), scalar, size: side }),
  fc.record({ kind: fc.constant("matrix"), scalar: fc.constant("f32"), columns: side, rows: side }),
);
const arrayOf = (element) =>
  fc.record({ kind: fc.constant("array"), element, count: fc.integer({ min: 1, max: 2 }) });
const structOf = (type) =>
  fc
    .array(fc.tuple(type, fc.option(fc.nat(2), { freq: 2 }), fc.option(fc.nat(6), { freq: 2 })), {
      minLength: 1,
      maxLength: 3,
    })
    .map((members) => ({
      kind: "struct",
      members: members.map(([own, doublings, padding], index) => ({
        name: `m${index}`,
        type: own,
        align: doublings === null ? undefined : layoutOf(own).align << doublings,
        size: padding === null ? undefined : layoutOf(own).size + padding * 3,
      })),
    }));
const nested = (depth) => {
  if (depth === 0) return leaf;
  const inner = nested(depth - 1);
  return fc.oneof(leaf, arrayOf(inner), structOf(inner));
};

/** Spells the type, and adds the structs in it to `declared`. */
function spell(type, declared: string[]): string {
  if (type.kind === "array") return `array<${spell(type.element, declared)}, ${type.count}>`;
  if (type.kind !== "struct") return typeName(type);
  const members = type.members.map(
    ({ name, type: own, align, size }) =>
      `${align ? `@align(${align}) ` : ""}${size ? `@size(${size}) ` : ""}${name}: ${spell(own, declared)}`,
  );
  declared.push(`struct S${declared.length} { ${members.join(", ")} }`);
  return `S${declared.length - 1}`;
}

test("Dawn reads from uniform and storage buffers what our layout packs", async () => {
  const property = fc.asyncProperty(structOf(nested(2)), async (type) => {
    const declared = [];
    const name = spell(type, declared);
    const count = scalarsOf(type).length;
    const [first, second] = [0, count].map((start) => times(count, (index) => start + index + 1));
    const { size, align } = layoutOf(type);
    const bytes = pack(type, [...first, ...second], roundUp(size, align));
    const { gpu, shader } = await load(
      `${declared.join("\n")}
       @group(0) @binding(0) var<uniform> one: ${name};
       @group(0) @binding(1) var<storage> many: array<${name}>; // @set many = "many.bin"
       @compute @workgroup_size(1) fn main() {
         // @print one, many[1], arrayLength(&many)
       }`,
      { files: { "many.bin": { id: declared.join(), bytes } } },
    );
    let next = 0;
    const values = Object.fromEntries(
      shader.scene.inputs.map((input) => {
        const components = scalarsOf(input.type).map((own) => toWord(++next, own));
        return [input.name, { type: typeName(input.type), components }];
      }),
    );
    const report = await gpu.invocation({ ...MOMENT, values }, [0, 0, 0]);
    gpu.destroy();
    expect(valuesOf(report)).toEqual([first, second, [2]]);
  });
  await fc.assert(property, { seed: 3, numRuns: 16, endOnFailure: true });
});
