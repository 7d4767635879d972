import { element, setChildren } from "../dom";

/** A table whose rows are kept while their keys are, so that a click on one is not lost to an update. */
export class Rows {
  private readonly body = element("tbody");
  readonly element = element("table", {}, this.body);
  private known = new Map<string, HTMLElement>();

  show(rows: readonly (readonly [key: string, make: () => HTMLElement])[]): void {
    this.known = new Map(rows.map(([key, make]) => [key, this.known.get(key) ?? make()]));
    const wanted = [...this.known.values()];
    const { children } = this.body;
    if (children.length !== wanted.length || wanted.some((row, index) => children[index] !== row))
      setChildren(this.body, ...wanted);
  }
}
