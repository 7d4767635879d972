import type { Panel } from "./panel";

/** Counts of what a page has made and done since `takeCensus`, through the browser's own APIs. */
export interface Census {
  /** Not yet destroyed, ended or removed. What has no such method counts until it is collected. */
  living(): Promise<Record<string, number>>;
  /** Frames, timers, messages to workers and work for the GPU. */
  work(): Promise<number>;
  /** Resolves once a module with this in its text has been compiled. */
  compiled(text: string): Promise<void>;
}

export async function takeCensus(panel: Panel): Promise<Census> {
  const body = panel.frame.locator("body");
  const census = await body.evaluateHandle(wrapApis);
  return {
    async living() {
      await body.page().requestGC();
      return census.evaluate((own) => own.living());
    },
    work: () => census.evaluate((own) => own.work()),
    compiled: (text) => census.evaluate((own, part) => own.compiled(part), text),
  };
}

/** Runs in the page. Every real method still does its work. */
function wrapApis() {
  type Watcher = (self: object, values: unknown[], result: object) => void;
  const after = (owner: object, method: string, watch: Watcher) => {
    const apply = (real: () => object, self: object, values: unknown[]) => {
      const result: object = Reflect.apply(real, self, values);
      watch(self, values, result);
      return result;
    };
    Reflect.set(owner, method, new Proxy(Reflect.get(owner, method), { apply }));
  };

  const owned = new Map<object, string>();
  const collectable: [string, WeakRef<object>][] = [];
  for (const kind of ["Buffer", "Texture"]) {
    after(GPUDevice.prototype, `create${kind}`, (_, __, made) => owned.set(made, kind));
    after(Reflect.get(globalThis, `GPU${kind}`).prototype, "destroy", (own) => owned.delete(own));
  }
  const others = /^create(ShaderModule|\w+Pipeline(Async)?|BindGroup|\w+Layout|Sampler)$/;
  for (const method of Object.keys(GPUDevice.prototype).filter((name) => others.test(name))) {
    after(GPUDevice.prototype, method, (_, __, made) => {
      void Promise.resolve(made).then((own) => collectable.push([method, new WeakRef(own)]));
    });
  }
  // A worker counts from its first message, so one that was started earlier counts too.
  after(Worker.prototype, "postMessage", (worker) => owned.set(worker, "Worker"));
  after(Worker.prototype, "terminate", (worker) => owned.delete(worker));

  let listeners: { target: WeakRef<object>; type: unknown; listener: WeakRef<object> }[] = [];
  const without = (target: object, [type, listener]: unknown[]) =>
    listeners.filter(
      (own) =>
        own.type !== type || own.target.deref() !== target || own.listener.deref() !== listener,
    );
  after(EventTarget.prototype, "addEventListener", (target = window, values) => {
    const [type, listener] = values as [string, object];
    const added = { target: new WeakRef(target), type, listener: new WeakRef(listener) };
    listeners = [...without(target, values), added];
  });
  after(EventTarget.prototype, "removeEventListener", (target = window, values) => {
    listeners = without(target, values);
  });

  let work = 0;
  for (const method of ["setTimeout", "setInterval", "requestAnimationFrame"])
    after(window, method, () => work++);
  after(Worker.prototype, "postMessage", () => work++);
  after(GPUQueue.prototype, "submit", () => work++);
  after(CanvasRenderingContext2D.prototype, "drawImage", () => work++);

  /** Of every module since the last wait ended. An edit makes several, perhaps before the next begins. */
  let code = "";
  let onCompile = () => {};
  after(GPUDevice.prototype, "createShaderModule", (_, [descriptor]) => {
    code += (descriptor as GPUShaderModuleDescriptor).code;
    onCompile();
  });

  return {
    work: () => work,
    living() {
      listeners = listeners.filter((own) => own.target.deref() && own.listener.deref());
      const kinds = [
        ...owned.values(),
        ...collectable.flatMap(([kind, made]) => (made.deref() ? kind : [])),
        ...listeners.map(({ type }) => `${String(type)} listener`),
      ];
      const counts: Record<string, number> = {};
      for (const kind of kinds) counts[kind] = (counts[kind] ?? 0) + 1;
      return counts;
    },
    compiled: (text: string) =>
      new Promise<void>((resolve) => {
        onCompile = () => {
          if (!code.includes(text)) return;
          [code, onCompile] = ["", () => {}];
          resolve();
        };
        onCompile();
      }),
  };
}
