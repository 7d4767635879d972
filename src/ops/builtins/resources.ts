import {
  BOOL,
  type PointerType,
  type Type,
  U32,
  VOID,
  isConstructible,
  scalarType,
} from "../types";

/** What a builtin takes after its pointer, and what it gives. Undefined if the pointer will not do. */
type PointerRule = (pointer: PointerType) => { others: Type[]; result: Type } | undefined;

function onAtomic(operands: number, result: (value: Type) => Type): PointerRule {
  return ({ target, space, access }) => {
    const isShared = space === "workgroup" || space === "storage";
    if (target.kind !== "atomic" || !isShared || access !== "read_write") return undefined;
    const value = scalarType(target.scalar);
    return { others: Array<Type>(operands).fill(value), result: result(value) };
  };
}

const UPDATES = ["Add", "Sub", "Max", "Min", "And", "Or", "Xor", "Exchange"];

/** The builtins whose first argument is a pointer. */
export const POINTER_BUILTINS = new Map(
  Object.entries<PointerRule>({
    arrayLength: ({ target, space }) =>
      space === "storage" && target.kind === "array" && target.count === undefined
        ? { others: [], result: U32 }
        : undefined,
    workgroupUniformLoad: ({ target, space }) => {
      const result = target.kind === "atomic" ? scalarType(target.scalar) : target;
      return space === "workgroup" && isConstructible(result) ? { others: [], result } : undefined;
    },
    ...Object.fromEntries(UPDATES.map((name) => [`atomic${name}`, onAtomic(1, (value) => value)])),
    atomicLoad: onAtomic(0, (value) => value),
    atomicStore: onAtomic(1, () => VOID),
    atomicCompareExchangeWeak: onAtomic(2, (value) => ({
      kind: "struct",
      name: "__atomic_compare_exchange_result",
      members: [
        { name: "old_value", type: value },
        { name: "exchanged", type: BOOL },
      ],
    })),
  }),
);

export function builtinHasSideEffect(name: string): boolean {
  return /^atomic(?!Load)|^textureStore$|Barrier$|^workgroupUniformLoad$/.test(name);
}
