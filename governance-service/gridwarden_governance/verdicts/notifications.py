"""Verdicts on notifications."""

from gridwarden_governance.verdicts.findings import Findings, Verdict


def list_notifications(found: Findings) -> Verdict:
    if not found.number("notifications_listed"):
        return Verdict(
            "No notification is stored. Only approved studies raise them, so this does not say "
            "that the grid is secure.",
            mandatory=["notifications_total"],
        )
    return Verdict(
        "Listing {notifications_listed.amount}, newest first, each with the time that its study "
        "simulated.",
        mandatory=list(found),
    )


def get_notification(found: Findings) -> Verdict:
    return Verdict(
        "Notification {notification.amount}, about the grid as simulated {notification.when}, is "
        "{notification.element}",
        mandatory=list(found),
    )


VERDICTS = {"list_notifications": list_notifications, "get_notification": get_notification}
