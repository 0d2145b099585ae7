/**
 * Formulas, written in a line and typeset as MathML.
 *
 * `x_i`, `x^2` and `a/b` bind single items, `{…}` makes one item of several, and `"…"` is words. An inserted string
 * is always set as text, so a word of the user's can't become notation.
 */

import type { ComponentChildren, VNode } from "preact";
import type { Numeral } from "../../engine/views";
import { Formula, number, quantity } from "./math";

type Token = string | { node: ComponentChildren };

const TOKEN = /"[^"]*"|\d+(?:\.\d+)?|\p{L}+|\S/gu;
/** A plain bar means "given"; ‖ stands for the tight bars of a size, such as |T|. */
const SPACES = new Map(
  Object.entries({ "‖": "0", "′": "0", "|": "0.2em", log: "0.15em", "=": "0.3em", "≈": "0.3em", "·": "0.2em" }),
);

/** A piece for a `<math>` of your own. */
export const symbols = (strings: TemplateStringsArray, ...values: ComponentChildren[]) => row(tokens(strings, values));

/** A formula within a sentence. */
export function m(strings: TemplateStringsArray, ...values: ComponentChildren[]): VNode {
  // The word joiner keeps a following comma on the formula's line.
  return (
    <>
      <math class="formula inline-formula">{symbols(strings, ...values)}</math>
      {"\u2060"}
    </>
  );
}

/** A formula on a line of its own. On a narrow screen it breaks before `=` and `≈`, and at `;`. */
export function equation(strings: TemplateStringsArray, ...values: ComponentChildren[]): VNode {
  const pieces: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens(strings, values)) {
    if (token === "(" || token === "{") depth++;
    if (token === ")" || token === "}") depth--;
    if (!depth && (token === "=" || token === "≈" || token === ";")) pieces.push([]);
    if (token !== ";") pieces[pieces.length - 1].push(token);
  }
  return (
    <div class="equation">
      {pieces.map((piece, at) => (
        <Formula key={at}>{row(piece)}</Formula>
      ))}
    </div>
  );
}

/** A decimal where that is exact, as in a typed table, and otherwise the fraction. */
export const shortest = (value: Numeral) => (value.rounded ? quantity(value) : digits(value));

export const digits = ({ decimal }: Numeral) => number(decimal);

function tokens(strings: TemplateStringsArray, values: ComponentChildren[]): Token[] {
  return strings.flatMap((text, at) => [...(text.match(TOKEN) ?? []), ...values.slice(at, at + 1).map(inserted)]);
}

function inserted(value: ComponentChildren): Token {
  if (typeof value === "string") return { node: <mtext>{value}</mtext> };
  return { node: typeof value === "number" ? <mn>{value}</mn> : <mrow>{value}</mrow> };
}

/** Takes tokens off the front, up to the brace that closes the group. */
function row(rest: Token[]): ComponentChildren[] {
  const items: ComponentChildren[] = [];
  for (let token = rest.shift(); token !== undefined && token !== "}"; token = rest.shift()) {
    const Binder = token === "_" ? "msub" : token === "^" ? "msup" : token === "/" ? "mfrac" : null;
    const first = Binder ? items.pop() : item(token, rest);
    items.push(Binder ? <Binder>{[first, item(rest.shift() ?? "", rest)]}</Binder> : first);
  }
  return items;
}

function item(token: Token, rest: Token[]): ComponentChildren {
  if (typeof token !== "string") return token.node;
  if (token === "{") return <mrow>{row(rest)}</mrow>;
  if (token.startsWith('"')) return <mtext>{token.slice(1, -1).replaceAll(" ", "\u00a0")}</mtext>;
  if (/^\d/.test(token)) return <mn>{token}</mn>;
  if (/^\p{L}/u.test(token) && token !== "log") return <mi>{token}</mi>;
  const space = SPACES.get(token);
  // Preact's types want `false` for stretchy, but would then leave the attribute out.
  const attributes: object = { stretchy: "false", lspace: space, rspace: space };
  return <mo {...attributes}>{token === "‖" ? "|" : token}</mo>;
}
