"""How a score prints."""

from typing import Optional


class ScoreText:
    """Prints as the commands print a score: `+2.50`, `+38`, `+135` or `-M6`."""

    discs: Optional[float]
    points: Optional[int]
    mate: Optional[int]
    exact: bool

    def __str__(self) -> str:
        if self.mate is not None:
            return f"{'+' if self.mate > 0 else '-'}M{abs(self.mate)}"
        if self.discs is not None:
            return f"{self.discs:+.{0 if self.exact else 2}f}"
        return f"{self.points:+}"

    def __format__(self, layout: str) -> str:
        return format(str(self), layout)
