import { DEFINE_OPTION } from "../../dialects/link";
import { isWritten, placeOf, writtenNames } from "../../dialects/places";
import { type Source, readSource } from "../../dialects/source";
import { typeName } from "../../ops/types";
import { lineBreakOf } from "../../prints/write";
import {
  type InputChanges,
  type PanelInputs,
  ownValue,
  withChanges,
} from "../../protocol/panel-inputs";
import { cameraText } from "../../scene/camera";
import { inputText } from "../../scene/input-text";
import { type Prepared, type Shader, type ShaderRequest, prepare } from "../../shader/prepare";
import { type Edit, applyEdits, insertion } from "../../text/edits";
import { type SetLine, type Target, covers, setLinesOf, targetOf } from "./set-lines";

interface Entry extends Target {
  readonly value: string;
}

export interface SavePlan {
  readonly edits: readonly Edit[];
  /** Takes from the panel what the file then holds. */
  readonly changes: InputChanges;
}

/**
 * The edits that make the file alone give the picture that it gives with the panel. A setting that
 * is not in effect stays in the panel. Throws a RangeError for one that a comment cannot hold.
 */
export function planSave(
  request: ShaderRequest,
  prepared: Prepared & { readonly shader: Shader },
  panel: PanelInputs,
): SavePlan {
  const options = optionEntries(prepared, panel);
  const values = valueEntries(prepared, panel);
  const camera = panel.camera ? [{ name: "scene:camera", value: cameraText(panel.camera) }] : [];
  const entries = [...options, ...values, ...camera];
  const changes = {
    options: Object.fromEntries(options.map(({ name }) => [name, null])),
    values: Object.fromEntries(values.map(({ name }) => [name, null])),
    camera: panel.camera && null,
  };

  const { text } = applyEdits(request.text, editsFor(prepared, entries));
  const after = prepare({ ...request, text, options: withChanges(panel, changes).options });
  const written = new Set(setLinesOf(after).map(({ name, value }) => `${name}=${value}`));
  const lost = entries.find(({ name, value }) => !written.has(`${name}=${value}`));
  if (lost) throw new RangeError(`A \`@set\` line cannot hold the value of \`${lost.name}\`.`);

  // A mesh or a count is guessed from the file's values, so new ones may lead to another guess.
  const later = new Map(after.shader?.scene.options.map(({ name, value }) => [name, value]));
  const pinned = prepared.shader.scene.options.filter(
    ({ name, value, origin }) => origin === "guess" && later.get(name) !== value,
  );
  return { edits: editsFor(prepared, [...entries, ...pinned]), changes };
}

function optionEntries(
  prepared: Prepared & { readonly shader: Shader },
  panel: PanelInputs,
): Entry[] {
  const { faults, options } = prepared.shader.scene;
  // The panel's settings have no place in the text.
  const own = prepared.diagnostics.filter(({ span }) => span.end === 0);
  const refused = faults.filter((fault) => own.some(({ message }) => message === fault.message));
  const isFaulty = (name: string, value: string): boolean => {
    const option = options.find((candidate) => candidate.name === name);
    return (
      option?.value !== value && refused.some((fault) => [name, option?.owner].includes(fault.name))
    );
  };
  const isGone = (name: string): boolean =>
    name.includes(":") && !options.some((option) => option.name === name);
  return Object.entries(panel.options ?? {}).flatMap(([name, value]) => {
    const target = targetOf(prepared, name);
    const isOutranked = name === "scene:camera" && panel.camera !== undefined;
    return target && !isFaulty(name, value) && !isGone(name) && !isOutranked
      ? { ...target, value }
      : [];
  });
}

function valueEntries(prepared: Prepared, { values }: PanelInputs): Entry[] {
  return prepared.inputs.flatMap(({ name, type, offset }) => {
    const given = ownValue(values, name);
    const target =
      given?.type === typeName(type) && offset !== undefined && targetOf(prepared, name);
    return target ? { ...target, value: inputText(type, given.components) } : [];
  });
}

function editsFor(prepared: Prepared, entries: readonly Entry[]): Edit[] {
  const source = readSource(prepared.request.file, prepared.request.text);
  // Only the shader's own file is edited, and its lines outrank those of any other.
  const lines = setLinesOf(prepared).flatMap((line) => {
    const { span } = line.annotation;
    const { file, start } = placeOf(prepared.source, span);
    const annotation = source.annotations.find((own) => own.span.start === start);
    return annotation && file === source.file && isWritten(prepared.source, span)
      ? { ...line, annotation }
      : [];
  });
  const edits: Edit[] = [];
  const added: string[] = [];
  for (const entry of entries) {
    const isDefine = entry.name.startsWith(DEFINE_OPTION);
    const name = isDefine
      ? entry.name.slice(DEFINE_OPTION.length)
      : writtenNames(prepared.source, entry.name);
    const text = `${name} = ${entry.value}`;
    // A later line wins, so only the last that touches this input can be rewritten where it is.
    const last = lines.findLast((line) => covers(entry, line) || covers(line, entry));
    if (!last || !covers(entry, last)) added.push(`// @${isDefine ? "define" : "set"} ${text}`);
    for (const line of lines.filter((own) => covers(entry, own))) {
      const { start, end } = line.annotation.argument.span;
      edits.push(line === last ? { start, end, text } : removal(source, line));
    }
  }
  return added.length > 0 ? [...edits, addition(source, lines.at(-1), added)] : edits;
}

/** Other words in the comment stay. */
function removal(source: Source, { annotation }: SetLine): Edit {
  const { text, lines } = source;
  const { span, comment, ownLine } = annotation;
  const rest = text.slice(comment.start, span.start) + text.slice(span.end, comment.end);
  if (!/^[/\s]*$/.test(rest)) return { start: span.start, end: span.end, text: "" };
  const line = lines.lineAt(span.start);
  const start = lines.start(line) + text.slice(lines.start(line), comment.start).trimEnd().length;
  const isWholeLine = ownLine && lines.end(line) < text.length;
  return { start, end: isWholeLine ? lines.start(line + 1) : lines.end(line), text: "" };
}

/** Below the last `@set`, or else at the top. */
function addition(source: Source, last: SetLine | undefined, added: readonly string[]): Edit {
  const { text } = source;
  const lineBreak = lineBreakOf(source);
  const block = added.join(lineBreak);
  const below = last ? source.lines.lineAt(last.annotation.span.start) : 0;
  if (below > 0 && source.lines.end(below) === text.length)
    return insertion(text.length, lineBreak + block);
  return insertion(source.lines.start(below + 1), block + lineBreak);
}
