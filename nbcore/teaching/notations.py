"""How words, tables and formulas are written in plain text, Markdown and LaTeX."""

import re
from collections.abc import Sequence

from nbcore.numbers import Amount, number_text
from nbcore.probability.ratios import Ratio
from nbcore.teaching.columns import Curve
from nbcore.teaching.quantity import Quantity, is_plain, log_text, sides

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
        return self.numbers(str(quantity))

    def log(self, log: float) -> str:
        return self.numbers(log_text(log).replace("inf", "∞"))

    def density(self, curve: Curve) -> str:
        value, mean, deviation, density = curve
        return f"exp(-({value} - {mean})^2 / (2 × ({deviation})^2)) / ({deviation} × √(2π)) {self.quantity(density)}"

    def numbers(self, text: str) -> str:
        """Numbers, and the signs between them."""
        return text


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
        | {"“": "``", "”": "''", "×": r"$\times$", "−": "$-$"}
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

    def density(self, curve: Curve) -> str:
        value, mean, deviation = map(self.numbers, curve[:3])
        exponent = rf"-\frac{{({value} - {mean})^2}}{{2 \times ({deviation})^2}}"
        return rf"\frac{{1}}{{{deviation} \sqrt{{2\pi}}}} \exp\left({exponent}\right) {self.quantity(curve.density)}"

    def _number(self, number: Amount) -> str:
        return self.numbers(number_text(number))

    def numbers(self, text: str) -> str:
        text = re.sub(r"\^\((.*?)\)", r"^{\1}", text).replace("≈", r"\approx").replace("∞", r"\infty")
        text = re.sub(r"e\+?(-?\d+)", r" \\times 10^{\1}", text)
        return re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)


NOTATIONS = {"text": Text(), "markdown": Markdown(), "latex": Latex()}
