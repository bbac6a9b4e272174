"""What a sample costs, in the currency of the reward."""

import math
from dataclasses import dataclass

from causelab.errors import UserError
from causelab.study.design import Design

HOURLY_PAY = 9
"""What Prolific recommends, in pounds."""
FEE_PERCENT = 33.3


@dataclass(frozen=True)
class Price:
    reward: float
    fee_percent: float
    basis: str = ""

    @classmethod
    def of(cls, design: Design, reward: float | None = None, fee_percent: float | None = None) -> "Price":
        """Without a reward, the study's duration is paid at the recommended rate."""
        fee = FEE_PERCENT if fee_percent is None else fee_percent
        if not (0 <= fee <= 1000 and 0 <= (reward or 0) <= 10_000):
            raise UserError(
                "The reward must be between 0 and 10,000, and the fee between 0 and 1,000 percent."
            )
        if reward is not None:
            return cls(reward, fee)
        minutes = design.study.minutes or 1
        return cls(
            math.ceil(minutes * HOURLY_PAY * 100 / 60) / 100,
            fee,
            f" ({minutes} minutes at £{HOURLY_PAY} an hour)",
        )

    def total(self, n: int) -> float:
        return round(n * self.reward * (1 + self.fee_percent / 100), 2)

    def __str__(self) -> str:
        return (
            f"Costs assume a reward of {self.reward:.2f}{self.basis} and a fee of {self.fee_percent:g}%, "
            "without tax or pay for people who do not count."
        )
