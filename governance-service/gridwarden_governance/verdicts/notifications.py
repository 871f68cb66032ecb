"""Verdicts on notifications."""

from gridwarden_governance.verdicts.findings import Findings, Verdict


def list_notifications(found: Findings) -> Verdict:
    if not found.number("notifications_listed"):
        return Verdict(
            "No notification is stored. Only approved studies raise them, so this does not say "
            "that the grid is secure.",
            mandatory=["notifications_total"],
        )
    listed = "{notifications_listed.amount}"
    if found.number("notifications_listed") < found.number("notifications_total"):
        listed = "{notifications_listed.count} of the {notifications_total.amount} stored"
    critical = "{critical.count}" if found.number("critical") else "none"
    return Verdict(
        f"Listing {listed}, newest first, {critical} of them critical. Each time is the one that "
        "the study simulated.",
        mandatory=[name for name in found if name != "critical"],
    )


def get_notification(found: Findings) -> Verdict:
    state = "Nobody has acknowledged it yet."
    if "acknowledged_by" in found:
        state = "It was acknowledged by {acknowledged_by.amount} {acknowledged_by.when}."
    return Verdict(
        "Notification {notification.amount} ({severity.amount}) is about the grid as simulated "
        f"{{notification.when}}. {{notification.element}} {state}",
        mandatory=list(found),
    )


VERDICTS = {"list_notifications": list_notifications, "get_notification": get_notification}
