import type { FunctionDeclaration } from "../language/program";
import { wordsOf } from "./names";
import { type DrawScene, MAX_PICTURE_SIDE } from "./scene";
import { expressionsReached } from "./usage";

const SIZE_NAME =
  /^(screen|canvas|window|viewport)?(resolution|res|r|dimensions|dims)$|^(screen|canvas|window|viewport)size$/;
const LEAST_SIDE = 100;

/** The size that a stage has written into its text, as in `let resolution = vec2(1920.0, 1080.0)`. */
export function assumedSizeOf(fragment: FunctionDeclaration): DrawScene["assumedSize"] {
  for (const use of expressionsReached(fragment)) {
    if (use.kind !== "name" || use.type.kind !== "vector") continue;
    const constant = use.value.initializer?.constant;
    if (!constant) continue;
    const [width = 0, height = 0] = constant.map(Number);
    const isSize = [width, height].every(
      (side) => Number.isInteger(side) && side >= LEAST_SIDE && side <= MAX_PICTURE_SIDE,
    );
    if (isSize && SIZE_NAME.test(wordsOf(use.value.name).join(""))) return { width, height };
  }
  return undefined;
}
