import type { Block, Loop, Statement, Value } from "./program";
import { childrenOf } from "./walk";

export type Exit = "next" | "break" | "continue" | "return";

/** The ways that control can leave a statement: its "behavior" in the specification. */
export function exitsOf(statement: Statement): Set<Exit> {
  const ofChildren = (): Exit[] => childrenOf(statement).flatMap((child) => [...exitsOf(child)]);
  switch (statement.kind) {
    case "return":
    case "continue":
      return new Set([statement.kind]);
    case "break":
      return new Set(statement.value ? ["break", "next"] : ["break"]);
    case "block":
      return blockExits(statement);
    case "if":
      return new Set(statement.otherwise ? ofChildren() : [...ofChildren(), "next"]);
    case "switch":
      return new Set(ofChildren().map((exit) => (exit === "break" ? "next" : exit)));
    case "loop":
      return loopExits(statement);
    default:
      return new Set(["next"]);
  }
}

/** What a loop's body declares that a `continue` can jump over. */
export function bypassedIn({ statements }: Block): Value[] {
  const first = statements.findIndex((statement) => exitsOf(statement).has("continue"));
  return statements
    .slice(first < 0 ? statements.length : first)
    .flatMap((statement) => (statement.kind === "declare" ? statement.declared : []));
}

function blockExits({ statements }: Block): Set<Exit> {
  const exits = new Set<Exit>(["next"]);
  for (const statement of statements) {
    if (!exits.delete("next")) break;
    for (const exit of exitsOf(statement)) exits.add(exit);
  }
  return exits;
}

function loopExits({ condition, body, continuing }: Loop): Set<Exit> {
  const inside = exitsOf(body);
  const goesRound = inside.has("next") || inside.has("continue");
  const breaksLate = goesRound && continuing !== undefined && exitsOf(continuing).has("break");
  const exits = new Set<Exit>(inside.has("return") ? ["return"] : []);
  return condition !== undefined || inside.has("break") || breaksLate ? exits.add("next") : exits;
}
