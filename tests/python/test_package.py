"""What Python users hand over, and what they get back."""

import _thread
import signal
import threading
import time

import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import setsift
from setsift.sklearn import SetClassifier, SetFeatures


@pytest.fixture
def expected(study):
    return setsift.rank(**study.files).results


def test_frames_and_arrays_give_what_files_give(study, expected):
    for result in (
        setsift.rank(study.frame, study.classes[::-1], study.sets),
        setsift.rank(study.frame.reset_index(), study.classes.reset_index(), study.sets),
        setsift.rank(np.asfortranarray(study.frame), list(study.classes), study.sets, genes=study.frame.index),
    ):
        pd.testing.assert_frame_equal(result.results, expected)
    assert expected["set"][0] == "SET00"


@pytest.mark.parametrize("storage", [np.array, scipy.sparse.csr_matrix, scipy.sparse.csc_array])
def test_anndata_brings_its_layers_and_phenotype(storage, study, expected):
    data = anndata.AnnData(-study.frame.T, obs=study.classes.to_frame("arm").assign(other=1))
    data.layers["logged"] = storage(study.frame.T.to_numpy())
    pd.testing.assert_frame_equal(setsift.rank(data, "arm", study.sets, layer="logged").results, expected)
    scored = setsift.score(data, sets=study.sets, pheno="arm", layer="logged")
    assert list(scored.samples["arm"]) == list(study.classes)


def test_lists_and_models_pass_in_memory(study):
    on_file = setsift.prerank(**study.jobs()["prerank"]).results
    pd.testing.assert_frame_equal(setsift.prerank(ranks=study.scores, sets=study.sets).results, on_file)
    listed = setsift.ora(genes=study.frame.index[:15], universe=study.frame.index, sets=study.sets)
    assert listed.results["set"][0] == "SET00"
    model = setsift.train(study.frame, study.classes, study.sets)
    assert list(setsift.predict(model=model, expression=study.frame).predictions["predicted"]) == list(study.classes)


def test_notes_are_warnings_and_errors_are_exceptions(study):
    with pytest.warns(setsift.SetsiftNote) as notes:
        setsift.rank(**study.files)
    assert any('the reference is "control"' in str(note.message) for note in notes)
    with pytest.raises(setsift.InputError, match="--method"):
        setsift.rank(**study.files, method="none")


def test_a_notebook_gets_the_report_and_figures(study):
    result = setsift.rank(**study.files)
    assert "SET00" in result._repr_html_()
    assert result.figures
    assert all("<svg" in figure._repr_svg_() for figure in result.figures.values())


def test_another_thread_can_interrupt_a_long_run(study):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
    threading.Timer(0.3, _thread.interrupt_main).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        setsift.rank(**study.files, method="gsea", permutations=10**8)
    assert time.monotonic() - start < 20


def test_estimators_work_in_a_pipeline(study):
    pipeline = make_pipeline(SetFeatures(study.sets, top=2), LogisticRegression())
    for estimator in (pipeline, SetClassifier(study.sets, top=2)):
        assert cross_val_score(estimator, study.frame.T, study.classes, cv=4).mean() > 0.9


ONE_GENE_SETS = {"sets": {f"s{i}": [f"x{i}"] for i in range(10)}, "min_size": 1, "scale": "as-is", "max_missing": 1}


@parametrize_with_checks([SetFeatures(**ONE_GENE_SETS), SetClassifier(**ONE_GENE_SETS)])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)
