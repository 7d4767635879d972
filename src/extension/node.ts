// The same bundles run in Node and in a browser, so they are checked without Node's types and
// import none of its modules. This is all that they use of it.

export interface NodePort {
  postMessage(message: unknown): void;
  on(event: "message" | "error", listener: (given: never) => void): void;
}

export interface NodeProcess {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Since Node 20.16. VS Code 1.96 has 20.18. */
  getBuiltinModule(name: "node:worker_threads"): {
    readonly Worker: new (path: string) => NodePort & { terminate(): Promise<number> };
    readonly parentPort: NodePort | null;
  };
}

/** Absent in a web extension host. */
export const node = (globalThis as { process?: NodeProcess }).process;
