"""What stands between a reading and certainty."""

from dataclasses import dataclass, field

# A second time after a comma. There is no doubt if both turn out to be the same.
RESTATED = "restated"


@dataclass
class Notes:
    # Why the operator has to be asked, as kinds of fault.
    doubts: list[str] = field(default_factory=list)
    # Some words were not understood, but are unlikely to bear on an argument.
    hesitant: bool = False
    # The request narrows the question in a way that no tool can.
    qualified: bool = False
    left_out: list[str] = field(default_factory=list)

    def doubt(self, reason: str, when: object = True) -> None:
        if when:
            self.doubts.append(reason)

    def hesitate(self, when: object) -> None:
        self.hesitant |= bool(when)

    @property
    def clear(self) -> bool:
        return not (self.doubts or self.hesitant or self.qualified)
