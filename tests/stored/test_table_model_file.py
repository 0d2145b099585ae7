import json
import math

import pytest

import nbcore
from nbcore import InputError, Model

ROW = {"Body": "late", "Channel": "mail", "Amount": 2}


def test_a_model_with_cells_still_opens(frozen):
    content = (frozen / "cells-2.nb.json").read_bytes()
    model = Model.from_bytes(content)
    # X has the amounts 1 and 3, and Y has 2.5 and 6.5. Then come the word "late", of three, and the channel.
    x = 1 / 1 * (3 / 5) * (3 / 4)
    y = math.exp(-(1.25**2) / 2) / 2 * (1 / 5) * (2 / 4)
    assert model.classify(ROW).posterior["X"] == pytest.approx(x / (x + y))
    assert model.to_bytes() == content


def test_whatever_the_damage_the_model_works_or_is_refused_in_one_line(frozen, mutants):
    content = (frozen / "cells-2.nb.json").read_bytes()
    body = json.loads(content)
    flipped = [content[:at] + bytes([content[at] ^ 1 << at % 8]) + content[at + 1 :] for at in range(len(content))]
    odd_sums = [
        content.replace(b'"sum": "4"', b'"sum": "%s"' % total).replace(b'"squares": "10"', b'"squares": "%s"' % squares)
        for total, squares in [(b"0", b"0." + b"0" * 690 + b"1"), (b"1" + b"0" * 104, b"9" * 209), (b"9" * 600, b"1")]
    ]
    assert content not in odd_sums
    refusals = []
    for damaged in [*flipped, *odd_sums, *(json.dumps(mutant).encode() for mutant in mutants(body))]:
        try:
            model = Model.from_bytes(damaged)
            prediction = model.classify(ROW)
            assert Model.from_bytes(nbcore.merge([model, model]).to_bytes()).fields == model.fields
        except InputError as error:
            refusals.append(str(error))
        else:
            assert prediction.label is None or sum(prediction.posterior.values()) == pytest.approx(1)
    assert refusals
    assert not [message for message in refusals if "\n" in message]
