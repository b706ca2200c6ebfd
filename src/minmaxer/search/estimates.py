"""A figure that was sampled, with its error."""

from dataclasses import dataclass

Z_95 = 1.96  # standard errors on each side of a 95% confidence interval


@dataclass(frozen=True)
class Estimate:
    """A mean with its standard error, which is 0 for a figure that is exact."""

    value: float
    error: float = 0.0
    # A confidence interval, where a better one is known than so many errors on each side.
    interval: tuple[float, float] | None = None

    def bound(self, errors: float) -> float:
        """So many standard errors above the value, or if negative, below it."""
        return self.value + errors * self.error

    @property
    def low(self) -> float:
        return self.interval[0] if self.interval else self.bound(-Z_95)

    @property
    def high(self) -> float:
        return self.interval[1] if self.interval else self.bound(Z_95)

    @property
    def reported_error(self) -> float | None:
        """As a result gives it: None if chance had no part in the figure."""
        return self.error if self.error or self.interval else None
