"""Designs in which the usual approximations would mislead."""

import numpy as np
import pandas as pd

import setsift


def test_omnibus_claims_no_more_than_two_cases_can_show(study):
    frame = study.frame.copy()
    frame.iloc[:12, :2] += 20
    results = setsift.rank(frame, ["case"] * 2 + ["control"] * 38, study.sets, method="omnibus", scale="as-is").results
    assert results["set"][0] == "SET00"
    assert 1 / 780 <= results["p_value"][0] < 0.01


def test_omnibus_takes_three_classes(study):
    results = setsift.rank(study.frame, ["a", "b", "a", "c"] * 10, study.sets, method="omnibus").results
    assert list(results["set"][results["fdr"] < 0.02]) == ["SET00"]


def test_noise_is_classified_at_chance_in_a_small_study(study):
    right = []
    for seed in range(40):
        noise = pd.DataFrame(np.random.default_rng(seed).normal(8, 1, (400, 10)), index=study.frame.index)
        predictions = setsift.classify(noise, ["a", "b"] * 5, study.sets).predictions
        right.append((predictions["predicted"] == predictions["class"]).mean())
    assert 0.42 < np.mean(right) < 0.58
