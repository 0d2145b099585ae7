"""The worked calculation as plain text, Markdown or LaTeX. One layout serves all three."""

import math
import re
from collections.abc import Sequence

from nbcore.numbers import Amount, number_text
from nbcore.probability.ratios import Factor, Ratio
from nbcore.teaching import captions
from nbcore.teaching.quantity import Quantity, in_base, is_plain, sides
from nbcore.teaching.working import Working

Rows = Sequence[Sequence[str]]


class Text:
    """Words go through `words`, which keeps users' text from being read as markup, and formulas through `formula`."""

    def words(self, text: str) -> str:
        return " ".join(text.split())

    def formula(self, text: str) -> str:
        return text

    def heading(self, text: str) -> str:
        return text

    def table(self, rows: Rows) -> str:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(("  " + "   ".join(map(str.ljust, row, widths))).rstrip() for row in rows)

    def ratio(self, ratio: Ratio) -> str:
        return number_text(ratio.part) if is_plain(ratio) else str(ratio)

    def power(self, base: str, power: int) -> str:
        return f"({base})^{power}"

    def quantity(self, quantity: Quantity) -> str:
        return str(quantity)

    def log(self, log: float) -> str:
        return f"{log:z.4f}" if log > -math.inf else "-∞"


class Markdown(Text):
    def words(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|#$&~@]|:(?=//)|^[-+=]|(?<=\d)[.)](?= )", r"\\\g<0>", super().words(text))

    def heading(self, text: str) -> str:
        return f"**{text}**"

    def table(self, rows: Rows) -> str:
        header, *body = rows
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body])


class Latex(Text):
    """Needs no package."""

    _ESCAPES = str.maketrans(
        {character: "\\" + character for character in "#$%&_{}"}
        | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "[": "{[}", "*": "{*}"}
        | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "␣": r"\textvisiblespace{}"}
        | {"“": "``", "”": "''", "×": r"$\times$"}
    )

    def words(self, text: str) -> str:
        return super().words(text).translate(self._ESCAPES)

    def formula(self, text: str) -> str:
        return rf"$\displaystyle {text}$"

    def heading(self, text: str) -> str:
        return rf"\textbf{{{text}}}"

    def table(self, rows: Rows) -> str:
        header, *body = (" & ".join(row) + r" \\" for row in rows)
        opening = rf"{{\renewcommand{{\arraystretch}}{{2.2}}\begin{{tabular}}{{l{'c' * (len(rows[0]) - 1)}}}"
        return "\n".join([opening, header + r" \hline", *body, r"\end{tabular}}"])

    def ratio(self, ratio: Ratio) -> str:
        if is_plain(ratio):
            return self._number(ratio.part)
        above, below = (" + ".join(map(self._number, side)) for side in sides(ratio))
        return rf"\frac{{{above}}}{{{below}}}"

    def power(self, base: str, power: int) -> str:
        return rf"\left({base}\right)^{{{power}}}"

    def quantity(self, quantity: Quantity) -> str:
        return self._numbers(str(quantity)).replace("≈", r"\approx")

    def log(self, log: float) -> str:
        return super().log(log).replace("∞", r"\infty")

    def _number(self, number: Amount) -> str:
        return self._numbers(number_text(number))

    def _numbers(self, text: str) -> str:
        text = re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", text)
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)


NOTATIONS = {"text": Text(), "markdown": Markdown(), "latex": Latex()}


def typeset(working: Working, notation: str, base: str = "e") -> str:
    n = NOTATIONS[notation]
    settings, labels, joints = working.model.settings, working.labels, working.joints.values()
    header = ["", *map(n.words, labels)]

    def row(name: str, cells: Sequence[str]) -> list[str]:
        return [n.words(name), *map(n.formula, cells)]

    def factor(factors: Sequence[Factor], folded: bool) -> str:
        if folded:
            return n.quantity(Quantity.product(factors).as_decimal())
        ratio, power = factors[0]
        return n.ratio(ratio) if power == 1 else n.power(n.ratio(ratio), power)

    factors = [
        row(captions.line_name(line), [factor(f, line.is_folded) for f in line.factors]) for line in working.lines
    ]
    logs = [row(captions.line_name(line), [n.log(in_base(log, base)) for log in line.logs]) for line in working.lines]
    blocks = [
        n.words(f"{settings.variant.capitalize()} model. {captions.rule(working.model)}"),
        *([n.words(captions.skipped_note(working))] if working.skipped else []),
        n.heading("1. Multiply"),
        n.table([header, *factors, row("product", list(map(n.quantity, joints)))]),
        *map(n.words, captions.zero_notes(working)),
        n.heading(f"2. Or add the logarithms (base {base})"),
        n.table([header, *logs, row("sum", [n.log(in_base(joint.log, base)) for joint in joints])]),
    ]
    if working.posteriors:
        hidden = len(working.model.labels) - len(labels)
        whose = f" of all {len(labels) + hidden:,} classes ({hidden:,} not shown)" if hidden else ""
        blocks += [
            n.heading("3. Normalise"),
            n.words(f"The sum of the products{whose} is the normalising constant:")
            + f" {n.formula(n.quantity(working.evidence))}. Divide each product by it.",
            n.table([header, row("posterior", list(map(n.quantity, working.posteriors.values())))]),
        ]
    return "\n\n".join([*blocks, n.words(captions.verdict(working.prediction))])
