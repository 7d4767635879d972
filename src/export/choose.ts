import { type Uses, usesOf } from "../language/flow";
import type { FunctionDeclaration, Value } from "../language/program";
import { type Print, canRunIn, snippetsOf } from "../prints/print";
import type { ColorOutput } from "../scene/scene";
import { resultFields } from "../scene/fields";
import { entryPoint } from "../scene/stages";
import { isWritten } from "../dialects/places";
import type { Shader } from "../shader/prepare";
import { type Diagnostic, SourceError } from "../text/diagnostic";

/** What an export is made of. */
export interface Chosen {
  readonly entry: FunctionDeclaration;
  readonly output: ColorOutput;
  readonly prints: readonly Print[];
}

/** Each print that is left out is a warning. Throws a SourceError if there is nothing to export. */
export function choosePrints(shader: Shader, diagnostics: Diagnostic[]): Chosen {
  const { source, program, scene } = shader;
  const entry = scene.kind === "draw" && entryPoint(program, scene.fragment);
  if (!entry || !isWritten(source, entry.nameSyntax.span)) {
    const { name, stage, nameSyntax } = entryPoint(program, scene.entry);
    const what =
      stage && stage !== "fragment"
        ? `\`${name}\` is a ${stage} stage`
        : "This is a function with no entry point";
    const message = `${what}. Only a fragment stage can be exported, since only it has pixels to show a value in.`;
    throw new SourceError(message, nameSyntax.span);
  }
  const { output } = scene;
  const field = resultFields(entry).find(({ name }) => name === (output.member ?? ""));
  if (field?.io.location === undefined)
    throw new SourceError(`\`${entry.name}\` returns no colour to draw in.`, entry.nameSyntax.span);

  const entries = program.functions.filter(({ stage }) => stage);
  const uses = new Map(entries.map((own) => [own, usesOf([own])]));
  const reasons = shader.prints.map((print) => reasonToLeaveOut(uses, entry, print));
  const prints = shader.prints.filter((_, index) => !reasons[index]);
  const refusals = shader.prints.flatMap(({ expression, span }, index) => {
    const reason = reasons[index];
    return reason ? { message: `\`${expression}\` cannot be exported: ${reason}.`, span } : [];
  });
  if (prints.length === 0) {
    const none = `There is nothing to export: \`${entry.name}\` has no print.`;
    throw new SourceError(refusals[0]?.message ?? none, refusals[0]?.span ?? entry.nameSyntax.span);
  }
  diagnostics.push(...refusals.map((refusal) => ({ severity: "warning" as const, ...refusal })));
  return { entry, output, prints };
}

function reasonToLeaveOut(
  uses: ReadonlyMap<FunctionDeclaration, Uses>,
  entry: FunctionDeclaration,
  print: Print,
): string | undefined {
  const { within } = print;
  const reaching = within
    ? [...uses].flatMap(([own, { functions }]) =>
        own === within || functions.has(within) ? own : [],
      )
    : [entry];
  if (!reaching.includes(entry)) {
    const other = reaching.find(({ stage }) => stage !== "fragment")?.stage;
    return other
      ? `it is in ${other} code, which has no pixels of its own. Pass it to the fragment stage, and print it there`
      : `\`${entry.name}\` never runs it`;
  }
  // Every entry point stays in the file, and must still fit the host's layout.
  const needed = [...usesOf(snippetsOf([print])).values].filter(needsHost);
  for (const user of reaching) {
    if (!canRunIn(print, user.stage))
      return `it takes a derivative, and the ${user.stage ?? ""} stage \`${user.name}\` runs it too`;
    const added = needed.find((value) => !uses.get(user)?.values.has(value));
    if (added)
      return `\`${user.name}\` does not use \`${added.name}\`, so a host may not supply it`;
  }
  return undefined;
}

/** Whether it can differ from one draw to the next. */
export function isBound({ binding, memory }: Value): boolean {
  return binding !== undefined || memory?.space === "immediate";
}

function needsHost(value: Value): boolean {
  return isBound(value) || (value.kind === "override" && !value.initializer);
}
