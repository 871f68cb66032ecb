"""Tools over the notifications that studies raised."""

from pydantic import Field

from gridwarden_contracts.base import Frozen
from gridwarden_contracts.tools.declaration import Arguments, Tool

MAX_NOTIFICATIONS = 100


class ListNotifications(Arguments):
    count: int = Field(default=10, strict=True, ge=1, le=MAX_NOTIFICATIONS, title="Count")


class GetNotification(Arguments):
    id: int = Field(strict=True, ge=1, lt=2**31, title="Notification number")


class Notification(Frozen):
    pass


class NotificationList(Frozen):
    notifications: tuple[Notification, ...]


LIST_NOTIFICATIONS = Tool(
    "list_notifications", "The newest notifications.", ListNotifications, NotificationList
)
GET_NOTIFICATION = Tool(
    "get_notification", "One notification, by its number.", GetNotification, Notification
)
