import type { DebugProtocol } from "@vscode/debugprotocol";
import { UsageError } from "../headless/errors";
import type { Type } from "../ops/types";
import { times } from "../text/lists";
import { partName } from "./datum";
import { datumText } from "./datum-text";
import { guessRemark } from "./guesses";
import type { Entry } from "./scopes";

/** A client that does not ask for a page is given no more than this. */
const MOST_LISTED = 10_000;

interface Listing {
  readonly count: number;
  readonly isIndexed: boolean;
  entry(index: number): Entry;
}

/** The rows that have been handed to the client. A reference dies when the trace moves. */
export class Variables {
  private readonly listings = new Map<number, Listing>();

  constructor(
    private readonly guesses: readonly string[],
    /** Never the same twice in a session, so that an old reference cannot find another value. */
    private readonly newReference: () => number,
    private readonly nameOf: (type: Type) => string,
  ) {}

  forget(): void {
    this.listings.clear();
  }

  referenceTo(entries: readonly Entry[]): number {
    const entry = (index: number): Entry => entries[index] ?? { name: "" };
    return this.keep({ count: entries.length, isIndexed: false, entry });
  }

  list(args: DebugProtocol.VariablesArguments, isHex: boolean): DebugProtocol.Variable[] {
    const { variablesReference, filter, start = 0, count } = args;
    const listing = this.listings.get(variablesReference);
    if (!listing) throw new UsageError("This value is of another step. Evaluate it again.");
    if (filter && (filter === "indexed") !== listing.isIndexed) return [];
    const length = Math.min(
      count === 0 ? MOST_LISTED : (count ?? MOST_LISTED),
      listing.count - start,
    );
    return times(Math.max(0, length), (index) => this.row(listing.entry(start + index), isHex));
  }

  row(entry: Entry, isHex: boolean): DebugProtocol.Variable {
    const { name, datum, expression, path, type = datum?.type } = entry;
    const row = {
      name,
      value: this.textOf(entry, isHex),
      type: type && this.nameOf(type),
      evaluateName: expression,
      presentationHint: { attributes: ["readOnly"] },
    };
    if (datum?.kind !== "composite") return { ...row, variablesReference: 0 };
    const part = (index: number): Entry => {
      const { label, access } = partName(datum, index);
      return {
        name: label,
        datum: datum.part(index),
        expression: expression && expression + access,
        path: path && path + access,
      };
    };
    const [{ count }, isIndexed] = [datum, datum.type.kind === "array"];
    const variablesReference = this.keep({ count, isIndexed, entry: part });
    return { ...row, variablesReference, ...(isIndexed && { indexedVariables: count }) };
  }

  textOf({ datum, note, path }: Entry, isHex: boolean): string {
    const remark = note ?? (path === undefined ? undefined : guessRemark(this.guesses, path));
    return [datum && datumText(datum, isHex), remark && `(${remark})`].filter(Boolean).join("  ");
  }

  private keep(listing: Listing): number {
    const reference = this.newReference();
    this.listings.set(reference, listing);
    return reference;
  }
}
