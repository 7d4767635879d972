import { typeName } from "../ops/types";
import { valueText } from "../report/values";
import { toJson } from "../scene/json";
import type { Input } from "../scene/scene";
import { inputValue } from "../scene/values";
import { withEngine } from "./engines";
import type { CommonOptions } from "./options";
import { type Outcome, aligned } from "./outcome";
import type { ShaderFile } from "./shader-file";

export async function inspect(file: ShaderFile, options: CommonOptions): Promise<Outcome> {
  const { program, inputs, shader, obstacle } = file.prepared;
  // A file that cannot be drawn can still be inspected.
  if (obstacle) file.report({ ...obstacle, severity: "info" });
  if (shader && options.engine === "gpu") await withEngine(file, options, () => Promise.resolve());

  const entryPoints =
    program?.functions.flatMap(({ name, stage }) => (stage ? { name, stage } : [])) ?? [];
  const valueOf = (input: Input): number[] => inputValue(input, file.moment);
  return {
    json: {
      entryPoints,
      inputs: inputs.map((input) => ({
        name: input.name,
        type: typeName(input.type),
        ...(input.offset === undefined ? {} : { offset: input.offset }),
        value: toJson(input.type, valueOf(input)),
        origin: input.origin,
      })),
    },
    lines: [
      ...aligned(entryPoints.map(({ name, stage }) => [`@${stage}`, name])),
      ...aligned(
        inputs.map((input) => [
          input.name,
          typeName(input.type),
          input.offset === undefined ? "override" : `at byte ${input.offset}`,
          originText(input),
          valueText(input.type, valueOf(input)),
        ]),
      ),
    ],
  };
}

function originText({ origin, components }: Input): string {
  const followed = components.filter((component) => typeof component === "string");
  const words = origin === "live" ? [] : [origin === "guess" ? "guessed" : origin];
  return [...words, ...(followed.length > 0 ? [`follows ${followed.join(", ")}`] : [])].join(", ");
}
