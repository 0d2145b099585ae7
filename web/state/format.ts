/** Numbers as the page writes them. Python works them out. */

export const whole = (count: number): string => count.toLocaleString("en");

export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${whole(count)} ${count === 1 ? one : many}`;

/** A 0/0 comes as null. */
export const decimal = (value: number | null, digits = 4): string => value?.toFixed(digits) ?? "undefined";

export const percent = (share: number | null, digits = 1): string =>
  share === null ? "undefined" : `${(share * 100).toFixed(digits)}%`;

export const significant = (value: number, digits = 3): string =>
  value.toLocaleString("en", { maximumSignificantDigits: digits });
