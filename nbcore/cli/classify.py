"""`nbcore classify`."""

import argparse

from nbcore.api import load
from nbcore.cli.output import Output, decimal, table
from nbcore.model import Prediction

_VERDICTS = {
    "ok": "{label}",
    "tie": "{label} (a tie: it comes first among equals)",
    "no-known-words": "{label} (no word of this text is known to the model)",
    "ruled-out": "No label: every class is ruled out by a zero. Train with smoothing above 0.",
}


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("--text", required=True, help="the text to classify")


def run(args: argparse.Namespace) -> Output:
    return prediction_output(load(args.model).classify(args.text))


def prediction_output(prediction: Prediction) -> Output:
    posterior = prediction.posterior
    ranked = sorted(posterior, key=posterior.__getitem__, reverse=True)
    lines = [_VERDICTS[prediction.status].format(label=prediction.label)]
    if ranked:
        lines += ["", table([("class", "posterior"), *((label, decimal(posterior[label])) for label in ranked)])]
    if prediction.confidence is not None:
        lines += ["", f"Calibrated confidence: {decimal(prediction.confidence)}"]
    data = {"label": prediction.label, "status": prediction.status, "posterior": posterior}
    return Output({**data, "confidence": prediction.confidence}, "\n".join(lines))
