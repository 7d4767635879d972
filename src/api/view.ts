/** Names and values that a view stands for. */
export interface Contents {
  /** Set if it is to pass for an array. */
  length?(): number;
  /** Those that are listed. There may be other names for the same values. */
  keys(): string[];
  has(key: string): boolean;
  /** These two throw for a name that it does not have, and list those that it has. */
  get(key: string): unknown;
  set(key: string, value: unknown): void;
  /** A plain copy. */
  copy(): unknown;
}

/** What `await`, consoles and test frameworks look for on any object. It is no mistake. */
const PROBE =
  /^(then|length|inspect|asymmetricMatch|nodeType|tagName|hasAttribute|_isMockFunction)$|^[$@]|^__/;
/** Each would have moved some elements before it failed. */
const RESIZERS = new Set(["push", "pop", "shift", "unshift", "splice"]);
const INSPECT = Symbol.for("nodejs.util.inspect.custom");

const viewed = new WeakMap<object, Contents>();

/** An object or array that behaves as a plain one does, but has a fixed shape and checks writes. */
export function createView(name: string, contents: Contents): object {
  const refuse = (): never => {
    throw new TypeError(`The shape of \`${name}\` is fixed. Assign to it, or to one of its parts.`);
  };
  const isLength = (key: string | symbol): boolean => key === "length" && "length" in contents;

  // Node's console looks straight at the target.
  const target = Object.defineProperty<object>("length" in contents ? [] : {}, INSPECT, {
    configurable: true,
    value: () => contents.copy(),
  });
  const view = new Proxy(target, {
    get(_, key): unknown {
      if (typeof key === "symbol") return Reflect.get(target, key);
      if (isLength(key)) return contents.length?.();
      if (contents.has(key)) return contents.get(key);
      if (key === "toJSON") return () => contents.copy();
      if (key in target && RESIZERS.has(key)) return refuse;
      if (key in target || PROBE.test(key)) return Reflect.get(target, key);
      return contents.get(key);
    },
    set(_, key, value) {
      if (typeof key === "symbol" || isLength(key)) return refuse();
      // A long table is copied far faster than it is read element by element.
      contents.set(key, viewed.get(value as object)?.copy() ?? value);
      return true;
    },
    has: (_, key) => key in target || (typeof key === "string" && contents.has(key)),
    ownKeys: () => [...contents.keys(), ...(isLength("length") ? ["length"] : [])],
    getOwnPropertyDescriptor(_, key) {
      if (isLength(key)) return { value: contents.length?.(), writable: true };
      if (typeof key === "symbol" || !contents.has(key)) return undefined;
      return { value: contents.get(key), writable: true, enumerable: true, configurable: true };
    },
    defineProperty: refuse,
    deleteProperty: refuse,
    preventExtensions: refuse,
    setPrototypeOf: refuse,
  });
  viewed.set(view, contents);
  return view;
}
