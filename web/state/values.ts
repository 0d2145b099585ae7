/** Whether two values that JSON can hold are equal. */
export const isEqual = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

/** A key that no other tab or visit has. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");
