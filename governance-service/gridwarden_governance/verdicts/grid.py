"""Verdicts on the network, and on its security."""

from collections.abc import Mapping, Sequence

from gridwarden_governance.verdicts.findings import Findings, Verdict

# Each is a reason to be insecure when its fact is above zero.
_VIOLATIONS = {
    "line_overloads": "{} overloaded",
    "transformer_overloads": "{} overloaded",
    "voltage_violations": "{} outside the voltage limits",
    "lost_load": "{} of load lost",
}
_OUTAGE_CAUSES = {
    "diverged_outages": "{} without a power flow solution",
    "load_losing_outages": "{} with lost load",
    "overloading_outages": "{} with a new overload",
    "voltage_outages": "{} with a new voltage violation",
}
# Left out of the Results block while they are zero.
_ONLY_IF_ANY = {
    *_OUTAGE_CAUSES,
    "near_limit",
    "severe_violations",
    "islanding_outages",
    "lost_generation",
}
_ONLY_IF_ASKED = {
    "worst_outage",
    "slack",
    "base_min_voltage",
    "base_max_voltage",
    "base_max_transformer_loading",
}
_KINDS = ("buses", "lines", "transformers", "generators", "loads")


def simulate_snapshot(found: Findings) -> Verdict:
    when = "{voltage_violations.when}"
    if faults := _reasons(found, _VIOLATIONS):
        lead = f"The intact grid is insecure {when}: {faults}."
    else:
        lead = f"The intact grid is within {_limits(found)} {when}; outages were not studied."
    voltages = "Voltages run from {min_voltage.amount} to {max_voltage.amount}."
    return _verdict(found, lead, _highest_loading(found), voltages)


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
        sentences.append(
            "The outage cuts off {islanded_buses.amount} ({islanded_buses.element}), with "
            "{lost_generation.amount} of generation."
        )
    if "max_line_loading" in found and "max_line_loading_before" in found:
        sentences.append(
            f"{_highest_loading(found)} Before the outage the highest was "
            "{max_line_loading_before.amount}."
        )
    return _verdict(found, *sentences)


def screen_n1(found: Findings) -> Verdict:
    when = "{outages_screened.when}"
    base, new = _reasons(found, _VIOLATIONS, "base_{}"), _reasons(found, _OUTAGE_CAUSES)
    if base:
        lead = f"The grid is not N-1 secure {when}. Before any outage it already has {base}."
        added = f"include {new}" if new else "add no new violation"
        lead += f" The {{outages_screened.amount}} screened {added}."
    elif found.number("insecure_outages"):
        lead = (
            f"The grid is not N-1 secure {when}: it fails {{insecure_outages.amount}} of the "
            f"{{outages_screened.amount}} screened ({new})."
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
    worst = "The worst outage is {worst_outage.amount}." if found.number("insecure_outages") else ""
    return _verdict(found, lead, worst, _highest_loading(found))


def get_topology(found: Findings) -> Verdict:
    counts = _joined([f"{{{kind}.amount}}" for kind in _KINDS if kind in found])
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
    return Verdict(" ".join(filter(None, sentences)), mandatory=shown)


def _reasons(found: Findings, phrases: Mapping[str, str], name_format: str = "{}") -> str:
    named = {name_format.format(name): phrase for name, phrase in phrases.items()}
    return _joined(
        [
            phrase.format(f"{{{name}.amount}}")
            for name, phrase in named.items()
            if name in found and found.number(name) > 0
        ]
    )


def _limits(found: Findings) -> str:
    return "the limits that the model has" if "unrated_branches" in found else "its limits"


def _highest_loading(found: Findings) -> str:
    return (
        "The highest line loading is {max_line_loading.amount}, on {max_line_loading.element}."
        if "max_line_loading" in found
        else ""
    )


def _joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


VERDICTS = {
    "get_topology": get_topology,
    "simulate_snapshot": simulate_snapshot,
    "simulate_with_line_outages": simulate_with_line_outages,
    "screen_n1": screen_n1,
}
