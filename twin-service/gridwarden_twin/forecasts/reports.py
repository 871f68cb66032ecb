"""What `gridwarden train` prints about a model."""

from gridwarden_twin.forecasts.load.model import Accuracy, LoadModel
from gridwarden_twin.forecasts.load.regression import BAND_PERCENT
from gridwarden_twin.forecasts.security.classifier import Classifier, Mistakes
from gridwarden_twin.forecasts.security.model import SecurityModel

_NOT_HELD_OUT = "No later day was held out, so its error is unknown."


def of_load(model: LoadModel) -> str:
    lines = [f"Load model, trained on {model.trained_on}"]
    if model.with_published:
        lines += _accuracy("With the published forecast as an input", model.with_published)
    if model.without_published:
        lines += _accuracy("Without the published forecast", model.without_published)
    else:
        lines.append(f"  {_NOT_HELD_OUT}")
    return "\n".join(lines)


def of_security(model: SecurityModel) -> str:
    title = (
        f"Security model, trained on {model.trained_on}: {model.training_hours:,} hours, "
        f"{model.insecure_training_hours:,} of them insecure"
    )
    return "\n".join([title, *(line for each in model.classifiers for line in _classifier(each))])


def _accuracy(title: str, accuracy: Accuracy) -> list[str]:
    published = accuracy.published_mape_percent
    beside = "" if published is None else f" (published forecast: {published:.2f}%)"
    return [
        f"  {title}, on {accuracy.hours:,} held-out hours, {accuracy.days}",
        f"    MAPE {accuracy.mape_percent:.2f}%{beside}",
        f"    {accuracy.in_band_percent}% of the hours inside the {BAND_PERCENT}% band",
    ]


def _classifier(classifier: Classifier) -> list[str]:
    title = f"  From {', '.join(classifier.series)}; threshold {classifier.threshold:.2f}"
    if not (validation := classifier.validation):
        return [title, f"    {_NOT_HELD_OUT}"]
    return [
        title,
        f"    held out           {validation.days}",
        f"    classifier         {_mistakes(validation.classifier)}",
        f"    majority baseline  {_mistakes(validation.majority)}",
    ]


def _mistakes(made: Mistakes) -> str:
    missed, alarms = (
        "" if percent is None else f" ({percent}%)"
        for percent in (made.missed_percent, made.false_alarm_percent)
    )
    return (
        f"missed {made.missed:,} of {made.insecure_hours:,} insecure hours{missed}, "
        f"false alarms in {made.false_alarms:,} of {made.secure_hours:,} secure hours{alarms}"
    )
