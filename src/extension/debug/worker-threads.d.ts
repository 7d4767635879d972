// The extension is checked without Node's types, so that nothing else in it comes to need Node.
declare module "node:worker_threads" {
  interface MessagePort {
    postMessage(message: unknown): void;
    on(event: "message", listener: (message: never) => void): void;
  }
  export class Worker {
    constructor(path: string);
    postMessage(message: unknown): void;
    on(event: "message" | "error", listener: (given: never) => void): void;
    terminate(): Promise<number>;
  }
  export const parentPort: MessagePort | null;
}
