// What @webgpu/types expects of the DOM, for the projects that compile without it. Left
// undeclared, these names would be `any`, and a call such as `writeBuffer` would go unchecked.

type BufferSource = ArrayBufferView | ArrayBuffer;

interface Event {
  readonly type: string;
}

interface DOMException extends Error {
  readonly code: number;
}
