"""Verdicts on the network, and on its security."""

from collections.abc import Mapping

from gridwarden_governance.verdicts.findings import Findings, Verdict, joined

# Each is a reason to be insecure when its fact is above zero.
_VIOLATIONS = {
    "line_overloads": "{} overloaded",
    "transformer_overloads": "{} overloaded",
    "voltage_violations": "{} outside the voltage limits",
    "lost_load": "{} of load lost",
}
_OUTAGE_CAUSES = {
    "diverged_outages": "without a power flow solution",
    "load_losing_outages": "with lost load",
    "overloading_outages": "with a new overload",
    "voltage_outages": "with a new voltage violation",
}
# Left out of the Results block while they are zero.
_ONLY_IF_ANY = {
    *_OUTAGE_CAUSES,
    "near_limit",
    "severe_violations",
    "islanded_buses",
    "islanding_outages",
    "lost_generation",
}
_ONLY_IF_ASKED = {
    "worst_outage",
    "worst_loading_before",
    "slack",
    "base_min_voltage",
    "base_max_voltage",
    "base_max_transformer_loading",
}
_KINDS = ("buses", "lines", "transformers", "generators", "loads")
_VOLTAGES = "Voltages run from {min_voltage.amount} to {max_voltage.amount}."


def simulate_snapshot(found: Findings) -> Verdict:
    when = "{voltage_violations.when}"
    if faults := _reasons(found, _VIOLATIONS):
        lead = f"The intact grid is insecure {when}: {faults}."
    else:
        lead = f"The intact grid is within {_limits(found)} {when}; outages were not studied."
    return _verdict(found, lead, _highest_loading(found), _VOLTAGES)


def simulate_with_line_outages(found: Findings) -> Verdict:
    case = "With {lines_out.element} out {lines_out.when}, the grid is"
    earlier = _reasons(found, _VIOLATIONS, "{}_before")
    if faults := _reasons(found, _VIOLATIONS):
        sentences = [f"{case} insecure: {faults}."]
    else:
        sentences = [f"{case} within {_limits(found)}, and no load is lost."]
    if earlier:
        sentences.append(f"It was already insecure before the outage: {earlier}.")
    if found.number("islanded_buses"):
        cut_off = "The outage cuts off {islanded_buses.amount} ({islanded_buses.element})"
        if found.number("lost_generation"):
            cut_off += " and {lost_generation.amount} of generation, which the slack replaces"
        sentences.append(f"{cut_off}.")
    sentences.append(_highest_loading(found))
    if "max_line_loading_before" in found:
        sentences.append(
            "Before the outage the highest line loading was {max_line_loading_before.amount}."
        )
    if found.number("voltage_violations"):
        sentences.append(_VOLTAGES)
    return _verdict(found, *sentences)


def screen_n1(found: Findings) -> Verdict:
    when = "{outages_screened.when}"
    screened = "{outages_screened.amount} screened"
    base, new = _reasons(found, _VIOLATIONS, "base_{}"), _outage_causes(found)
    if base:
        lead = f"The grid is not N-1 secure {when}. Before any outage it already has {base}."
        if found.number("insecure_outages"):
            added = f"including {new}" if new else "with no new violation"
            lead += f" It fails {{insecure_outages.count}} of the {screened}, {added}."
        else:
            lead += f" None of the {screened} adds a violation."
    elif found.number("insecure_outages"):
        lead = (
            f"The grid is not N-1 secure {when}: it fails {{insecure_outages.count}} of the "
            f"{screened}, {new}."
        )
    elif not found.number("outages_screened"):
        lead = f"N-1 security {when} is unknown: the network marks no branch to take out."
    elif "unrated_branches" in found:
        lead = (
            f"No violation was found {when} in the {{outages_screened.amount}} screened, but N-1 "
            "security is not established, with {unrated_branches.amount} unrated."
        )
    else:
        lead = (
            f"The grid is N-1 secure {when}: none of the {{outages_screened.amount}} screened "
            "violates a limit, loses load or fails to converge."
        )
    if not found.number("insecure_outages"):
        return _verdict(found, lead, _highest_loading(found))
    effect, stated_percent = _worst_effect(found)
    worst = f"The worst outage is {{worst_outage.amount}}{effect}."
    return _verdict(found, lead, worst, _highest_loading(found, stated_percent))


def _outage_causes(found: Findings) -> str:
    causes = {name: words for name, words in _OUTAGE_CAUSES.items() if found.number(name)}
    return joined([f"{{{name}.count}} {words}" for name, words in causes.items()])


def _worst_effect(found: Findings) -> tuple[str, float]:
    """What the worst outage does, and the loading that this states, if any."""
    if "outage_1_diverged" in found:
        return ", which leaves no power flow solution", 0
    if "outage_1_lost_load" in found:
        return ", which loses {outage_1_lost_load.amount} of load", 0
    if "worst_loading_before" in found:
        return (
            ", which takes {worst_loading_before.element} from {worst_loading_before.amount} to "
            "{outage_1_loading.amount}",
            found.number("outage_1_loading"),
        )
    if "outage_1_voltage" in found:
        return ", which takes a bus to {outage_1_voltage.amount}", 0
    return "", 0


def get_topology(found: Findings) -> Verdict:
    counts = joined([f"{{{kind}.amount}}" for kind in _KINDS if kind in found])
    if "name" not in found.args:
        return Verdict(f"The network model has {counts}.", mandatory=list(found))
    if "element_1" in found and "element_2" not in found:
        text = "{element_1.label} {element_1.amount} is {element_1.element}."
        return Verdict(text, mandatory=[name for name in found if name not in _KINDS])
    return Verdict(f"That name matches {counts} in the network model.", mandatory=list(found))


def _verdict(found: Findings, *sentences: str) -> Verdict:
    if "on_temporary_rating" in found:
        sentences += ("Temporary ratings are relied on for {on_temporary_rating.amount}.",)
    shown = [
        name
        for name in found
        if name not in _ONLY_IF_ASKED and (name not in _ONLY_IF_ANY or found.number(name))
    ]
    # A ranking is the answer, so it comes before the totals.
    shown.sort(key=lambda name: not name.startswith(("outage_", "outages_not_shown")))
    return Verdict(" ".join(filter(None, sentences)), mandatory=shown)


def _reasons(found: Findings, phrases: Mapping[str, str], name_format: str = "{}") -> str:
    named = {name_format.format(name): phrase for name, phrase in phrases.items()}
    return joined(
        [
            phrase.format(f"{{{name}.amount}}")
            for name, phrase in named.items()
            if name in found and found.number(name) > 0
        ]
    )


def _limits(found: Findings) -> str:
    return "the limits that the model has" if "unrated_branches" in found else "its limits"


def _highest_loading(found: Findings, stated_percent: float = 0) -> str:
    """A transformer is named only if it is above every line. Neither repeats what is stated."""
    sentences, highest = [], 0.0
    for kind in ("line", "transformer"):
        name = f"max_{kind}_loading"
        if name in found and (percent := found.number(name)) > highest:
            highest = percent
            if percent != stated_percent:
                sentences.append(
                    f"The highest {kind} loading is {{{name}.amount}}, on {{{name}.element}}."
                )
    return " ".join(sentences)


VERDICTS = {
    "get_topology": get_topology,
    "simulate_snapshot": simulate_snapshot,
    "simulate_with_line_outages": simulate_with_line_outages,
    "screen_n1": screen_n1,
}
