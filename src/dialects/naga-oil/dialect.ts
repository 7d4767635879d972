import { type Diagnostic, attempt } from "../../text/diagnostic";
import { supplyHostDefs } from "../bevy/host-defs";
import type { Dialect } from "../dialect";
import { endsSkipped, isInBranch } from "./branches";
import { readDirectives } from "./directives";
import { ShaderDefs } from "./shader-defs";
import { translate } from "./translate";

const SIGNS =
  /^[ \t]*#[ \t]*(?:import|define_import_path|ifn?def|if)\b|#\{\w+\}|[^\s#][ \t]*#[A-Z]/m;

/** The preprocessor that Bevy used before WESL. Vello's is close enough to share it. */
export const NAGA_OIL: Dialect = {
  name: "naga_oil",
  recognises: ({ code }) => code.includes("#") && SIGNS.test(code),
  leavesOut(file, linking, offset) {
    const before = readDirectives(file).filter(({ span }) => span.start < offset);
    if (!isInBranch(before)) return false;
    supplyHostDefs(linking);
    // Translating reports any fault.
    return attempt([], () => endsSkipped(before, new ShaderDefs(linking))) ?? false;
  },
  translate(file, linking) {
    supplyHostDefs(linking);
    const faults: Diagnostic[] = [];
    const translation = attempt(faults, () => translate(file, linking, new ShaderDefs(linking)));
    for (const fault of faults) linking.report(fault);
    return translation ?? { edits: [{ start: 0, end: file.text.length, text: "" }] };
  },
};
