"""The worked calculation for the page, with every number ready to place."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from nbcore.probability.ratios import Factor
from nbcore.teaching import captions
from nbcore.teaching.lines import Line
from nbcore.teaching.quantity import Quantity, in_base, ratio_json
from nbcore.teaching.working import Working


def working_json(working: Working, base: str) -> dict[str, Any]:
    def logged(quantity: Quantity) -> dict[str, Any]:
        return {**quantity.to_json(), "log": _log_text(in_base(quantity.log, base))}

    def cell(line: Line, factors: Sequence[Factor]) -> dict[str, Any]:
        # A fold's fraction would say nothing about the words in it.
        if line.is_folded:
            return {"ratio": None, "power": 1, "product": logged(Quantity.product(factors).as_decimal())}
        ratio, power = factors[0]
        return {"ratio": ratio_json(ratio), "power": power, "product": logged(Quantity.product(factors))}

    evidence = working.evidence
    return {
        "base": base,
        "rule": captions.rule(working.model),
        "verdict": captions.verdict(working.prediction),
        "label": working.prediction.label,
        "labels": list(working.labels),
        "classes": list(working.model.labels),
        "skipped": captions.skipped_note(working) if working.skipped else None,
        "zeros": captions.zero_notes(working),
        "lines": [
            {
                "kind": line.kind,
                "word": line.word,
                "name": captions.line_name(line),
                "cells": [cell(line, factors) for factors in line.factors],
            }
            for line in working.lines
        ],
        "joints": list(map(logged, working.joints.values())),
        "others": working.others and working.others.to_json(),
        "evidence": logged(evidence),
        "inverse": Quantity(-evidence.log, evidence.exact and 1 / evidence.exact).to_json()
        if working.posteriors
        else None,
        "posteriors": [{**each.to_json(), "share": math.exp(each.log)} for each in working.posteriors.values()],
        "waterfall": _waterfall(working, base) if working.posteriors else None,
    }


def _waterfall(working: Working, base: str) -> dict[str, Any]:
    """How each line moves the log odds of the winner against the runner-up. Places run from 0 to 1."""
    winner, rival = map(working.labels.index, working.rivals)
    pushes = [in_base(logs[winner] - logs[rival], base) for logs in (line.logs for line in working.lines)]
    totals = [0.0, *accumulate(pushes)]
    finite = list(filter(math.isfinite, totals))
    low, high = min(finite), max(finite)
    if totals[-1] == math.inf:  # leave room for the bar that runs off the edge
        high += (high - low) / 2 or 1

    def place(total: float) -> float:
        return min((total - low) / (high - low), 1) if high - low > 1e-9 else 0.5

    def bar(name: str, start: float, stop: float, amount: float) -> dict[str, Any]:
        return {"name": name, "from": place(start), "to": place(stop), "amount": _log_text(amount, sign="+")}

    return {
        "rivals": list(working.rivals),
        "even": place(0),
        "steps": list(map(bar, map(captions.line_name, working.lines), totals, totals[1:], pushes)),
        "total": bar("total", 0, totals[-1], totals[-1]),
    }


def _log_text(log: float, sign: str = "") -> str:
    text = f"{log:{sign}z.4f}" if round(log, 4) else "0"
    return text.replace("inf", "∞").replace("-", "−")
