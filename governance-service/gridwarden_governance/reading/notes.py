"""What stands between a reading and certainty."""

from dataclasses import dataclass, field


@dataclass
class Notes:
    # Why the reading is unsure, as kinds of fault. They are for tests and never shown.
    doubts: list[str] = field(default_factory=list)
    # The request narrows the question in a way that no tool can.
    qualified: bool = False
    left_out: list[str] = field(default_factory=list)

    def doubt(self, reason: str, when: object = True) -> None:
        if when:
            self.doubts.append(reason)
