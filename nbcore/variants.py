"""What sets the variants of Naive Bayes apart. Every estimate has one shape,

    (count + smoothing) / (total + smoothing * outcomes)

and a variant states which count, total and outcomes those are, and whether absent words count too. The scorer, the
working, leave-one-out and the search all ask it. To add a variant, write a subclass and list it in `VARIANTS`.
The settings, the search and the slip finder then offer it too.
"""

from collections.abc import Mapping

from nbcore.numbers import Amount


class Variant:
    """The multinomial model, which the other variants alter."""

    title = "Multinomial: word counts"
    rule = (
        "Each word's estimate is (its count in the class + smoothing) / "
        "(all words in the class + smoothing × vocabulary)."
    )

    # Whether a word counts once in a document, however often it occurs. None lets the user set `count_once`.
    once: bool | None = False
    # Whether each word that a text lacks gives a factor too, estimated from `total - count`.
    # Its total must then come from the class's documents alone, and it can't be `from_other_classes`.
    absences = False
    # Whether the estimates describe the other classes. The score then divides by them, and has no prior.
    from_other_classes = False

    def count(self, in_class: Amount, in_all_classes: Amount) -> Amount:
        """For one word; 0 for a word that was never seen. `in_all_classes` is 0 unless `from_other_classes`."""
        return in_class

    def total(self, documents: Amount, words: Amount, words_in_all_classes: Amount) -> Amount:
        """For one class, with this many documents and words."""
        return words

    def outcomes(self, vocabulary: int) -> int:
        return vocabulary

    @property
    def sign(self) -> int:
        """1 if a word's estimate multiplies the score, and -1 if it divides it."""
        return -1 if self.from_other_classes else 1


class Bernoulli(Variant):
    title = "Bernoulli: present or absent"
    rule = (
        "Each word's estimate is (documents of the class with it + smoothing) / "
        "(documents of the class + 2 × smoothing). An absent word counts too, by the documents without it."
    )
    once = True
    absences = True

    def total(self, documents: Amount, words: Amount, words_in_all_classes: Amount) -> Amount:
        return documents

    def outcomes(self, vocabulary: int) -> int:
        return 2


class Binary(Variant):
    title = "Binary: each word counts once"
    rule = (
        "Each word counts once in a document. Its estimate is (its count in the class + smoothing) / "
        "(all words in the class + smoothing × vocabulary)."
    )
    once = True


class Complement(Variant):
    title = "Complement: unlike the rest"
    rule = (
        "Each word's estimate is (its count in the other classes + smoothing) / "
        "(all words in the other classes + smoothing × vocabulary). The score divides by it, and has no prior."
    )
    once = None
    from_other_classes = True

    def count(self, in_class: Amount, in_all_classes: Amount) -> Amount:
        return in_all_classes - in_class

    def total(self, documents: Amount, words: Amount, words_in_all_classes: Amount) -> Amount:
        return words_in_all_classes - words


VARIANTS: Mapping[str, Variant] = {
    "multinomial": Variant(),
    "bernoulli": Bernoulli(),
    "binary": Binary(),
    "complement": Complement(),
}
