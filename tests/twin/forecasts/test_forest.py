import numpy as np
import pytest
from pydantic import ValidationError
from sklearn.ensemble import RandomForestClassifier

from gridwarden_twin.forecasts.security.classifier import Mistakes
from gridwarden_twin.forecasts.security.forest import Forest, Tree


@pytest.mark.parametrize("gaps_in_training", [0, 0.2])
def test_a_stored_forest_scores_as_scikit_learn_does(gaps_in_training):
    random = np.random.default_rng(1)
    seen, unseen = random.normal(5000, 900, size=(2, 400, 4))
    labels = seen[:, 0] + random.normal(0, 500, 400) > seen[:, 1]
    seen[random.random(seen.shape) < gaps_in_training] = np.nan
    unseen[random.random(seen.shape) < 0.2] = np.nan
    fitted = RandomForestClassifier(15, class_weight="balanced", random_state=0).fit(seen, labels)
    stored = Forest.model_validate_json(Forest.of(fitted).model_dump_json())
    np.testing.assert_allclose(stored.scores(unseen), fitted.predict_proba(unseen)[:, 1])


@pytest.mark.parametrize("insecure", [False, True])
def test_a_forest_that_saw_one_class_gives_that_class(insecure):
    inputs = np.arange(60.0).reshape(30, 2)
    assert set(Forest.fit(inputs, np.full(30, insecure)).scores(inputs)) == {float(insecure)}


@pytest.mark.parametrize("children", [(0, 1), (1, 3), (-1, 2)])
def test_a_tree_with_a_loop_or_a_loose_end_is_refused(children):
    with pytest.raises(ValidationError, match="children must follow"):
        Tree(
            feature=(0, -2, -2),
            threshold=(0, 0, 0),
            missing_goes_left=(True,) * 3,
            left=(children[0], -1, -1),
            right=(children[1], -1, -1),
            insecure_share=(0.5, 0, 1),
        )


def test_each_rate_is_a_share_of_its_own_class():
    insecure, alarms = np.array([[1, 1, 1, 1, 0, 0], [1, 1, 1, 0, 1, 0]], dtype=bool)
    mistakes = Mistakes.count(insecure, alarms)
    assert (mistakes.missed_percent, mistakes.false_alarm_percent) == (25, 50)
    assert Mistakes.count(insecure[4:], alarms[4:]).missed_percent is None
