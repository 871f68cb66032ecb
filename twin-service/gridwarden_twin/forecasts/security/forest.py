"""scikit-learn's random forest, kept as plain numbers so that loading one runs no code."""

from typing import Any, Self

import numpy as np
from pydantic import model_validator

from gridwarden_contracts.base import Frozen

_TREES = 60
_MIN_HOURS_PER_LEAF = 12
_LEAF = -1


class Tree(Frozen):
    """One entry for each node. Node 0 is the root."""

    feature: tuple[int, ...]
    threshold: tuple[float, ...]
    missing_goes_left: tuple[bool, ...]
    left: tuple[int, ...]
    right: tuple[int, ...]
    insecure_share: tuple[float, ...]

    @model_validator(mode="after")
    def _every_path_ends(self) -> Self:
        if len({len(column) for _, column in self}) != 1 or not self.left:
            raise ValueError("the columns differ in length")
        for node, children in enumerate(zip(self.left, self.right, strict=True)):
            follow = all(node < child < len(self.left) for child in children)
            if children != (_LEAF, _LEAF) and not follow:
                raise ValueError("a node's children must follow it")
        return self

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        feature, threshold, missing_goes_left, left, right, share = (
            np.array(column) for _, column in self
        )
        nodes = np.zeros(len(inputs), dtype=int)
        while (rows := np.flatnonzero(left[nodes] != _LEAF)).size:
            at = nodes[rows]
            values = inputs[rows, feature[at]]
            goes_left = np.where(np.isnan(values), missing_goes_left[at], values <= threshold[at])
            nodes[rows] = np.where(goes_left, left[at], right[at])
        return np.asarray(share[nodes])


class Forest(Frozen):
    trees: tuple[Tree, ...]

    @classmethod
    def fit(cls, inputs: np.ndarray, insecure: np.ndarray) -> Self:
        # Imported here because only training needs it, and it takes a second to load.
        from sklearn.ensemble import RandomForestClassifier

        forest = RandomForestClassifier(
            _TREES, min_samples_leaf=_MIN_HOURS_PER_LEAF, class_weight="balanced", random_state=0
        )
        return cls.of(forest.fit(inputs, insecure))

    @classmethod
    def of(cls, fitted: Any) -> Self:
        """Takes the trees out of a `RandomForestClassifier` that was fitted to booleans."""
        trees = (
            Tree(
                feature=tree.feature.tolist(),
                # A split on whether a value is missing has an infinite threshold.
                threshold=np.nan_to_num(tree.threshold).tolist(),
                missing_goes_left=tree.missing_go_to_left.astype(bool).tolist(),
                left=tree.children_left.tolist(),
                right=tree.children_right.tolist(),
                insecure_share=tree.value[:, 0, fitted.classes_].sum(axis=1).tolist(),
            )
            for tree in (estimator.tree_ for estimator in fitted.estimators_)
        )
        return cls(trees=tuple(trees))

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        # The thresholds were found between single-precision values.
        rounded = inputs.astype(np.float32)
        return np.asarray(np.mean([tree.scores(rounded) for tree in self.trees], axis=0))
