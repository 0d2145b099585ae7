"""scikit-learn's side of each comparison, in this process, as its own documentation would have it written."""

from pathlib import Path
from typing import Any

import numpy
import pandas
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import classification_report
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import Pipeline

from benchmarks.corpora import Corpus
from benchmarks.documents import Documents
from benchmarks.timing import Run, timed


def pipeline(cache: str | None = None) -> Any:
    return Pipeline([("features", CountVectorizer()), ("model", MultinomialNB())], memory=cache)


def train_and_classify(corpus: Corpus, estimator: Any = None) -> Run:
    train, test = corpus.train, corpus.test
    estimator = pipeline() if estimator is None else estimator
    seconds, predicted = timed(lambda: estimator.fit(train.texts, train.labels).predict(test.texts))
    return Run(seconds, test.accuracy(predicted.tolist()))


def cross_validate(documents: Documents) -> Run:
    seconds, predicted = timed(lambda: cross_val_predict(pipeline(), documents.texts, documents.labels, cv=5))
    return Run(seconds, documents.accuracy(predicted.tolist()))


def file_to_metrics(path: Path) -> Run:
    def work() -> Any:
        table = pandas.read_csv(path, dtype=str, keep_default_na=False)
        predicted = cross_val_predict(pipeline(), table["text"], table["label"], cv=5)
        return classification_report(table["label"], predicted, output_dict=True, zero_division=0)

    return Run(timed(work)[0])


def table_to_metrics(path: Path, category_columns: list[str], number_columns: list[str]) -> Run:
    """scikit-learn has no model for both kinds of column, so two are added up, with the prior counted once."""

    def work() -> float:
        table = pandas.read_csv(path, dtype=dict.fromkeys([*category_columns, "label"], "category"))
        labels, parts = table["label"].cat.codes.to_numpy(), []
        if category_columns:
            parts.append((CategoricalNB(), table[category_columns].apply(lambda column: column.cat.codes).to_numpy()))
        if number_columns:
            parts.append((GaussianNB(), table[number_columns].to_numpy()))
        logs = sum(cross_val_predict(*part, labels, cv=5, method="predict_log_proba") for part in parts)
        predicted = (logs - (len(parts) - 1) * numpy.log(numpy.bincount(labels))).argmax(axis=1)
        return float(classification_report(labels, predicted, output_dict=True)["accuracy"])

    return Run(*timed(work))
