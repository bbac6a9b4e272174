"""One way through a study's order: which rounds, blocks and items each group is shown for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from causelab.study.design import Design
from causelab.study.items import arranging, dealing
from causelab.study.items.arranging import Limit
from causelab.study.levels import When, levels_of
from causelab.study.occasion import Occasion
from causelab.study.order import Group


@dataclass(frozen=True)
class Route:
    design: Design
    levels: Mapping[str, str]
    """Those of a cell. A `when` on a factor that is left out is met."""
    turn: int | None = None
    """Which items are dealt. Without one, the route has every item, in every round that it could come in."""
    rng: Random | None = None
    round_order: Sequence[int] | None = None

    def meets(self, when: When, at: Occasion) -> bool:
        if not when:
            return True
        levels = {**self.levels, **self._own_levels(at)}
        return all(levels[factor] in levels_of(wanted) for factor, wanted in when.items() if factor in levels)

    def _own_levels(self, at: Occasion) -> dict[str, str]:
        return self.design.items.levels(at) | ({} if at.round is None else self.design.rounds[at.round])

    def passes(self, group: Group, at: Occasion) -> list[Occasion]:
        every = range(len(self.design.rounds)) if self.round_order is None else self.round_order
        rounds = [*every] if group.repeat or (group.rotate and at.round is None) else [at.round]
        if group.for_each:
            return self._over_items(
                group, [at._replace(round=index, list=group.for_each) for index in rounds]
            )
        blocks = [*range(1, group.times + 1)] if group.is_blocked else [at.block]
        found = (at._replace(round=index, block=block) for block in blocks for index in rounds)
        return [each for each in found if self.meets(group.when, each)]

    def _over_items(self, group: Group, rounds: Sequence[Occasion]) -> list[Occasion]:
        found = [each for each in self._dealt(group, rounds) if self.meets(group.when, each)]
        free = [each for each in found if each.item not in group.fixed] * group.times
        if self.turn is None:
            order = free + [each for each in found if each.item in group.fixed]
        else:
            fixed = {group.fixed[each.item]: each for each in found if each.item and each.item in group.fixed}
            order = arranging.arranged(free, fixed, self.limits(group), self.rng if group.shuffle else None)
        shown: Counter[Occasion] = Counter()
        numbered = []
        for position, each in enumerate(order, 1):
            shown[each] += 1
            numbered.append(each._replace(repetition=shown[each], position=position, of=len(order)))
        return numbered

    def _dealt(self, group: Group, rounds: Sequence[Occasion]) -> list[Occasion]:
        """In the order of the list."""
        items, size = self.design.items, len(self.design.rounds)
        if self.turn is None:
            return [at._replace(item=item) for at in rounds for item in items.of(group).matching(group.where)]
        # A hand goes to as many people in a row as it takes to rotate it through the rounds.
        number = self.turn // size if group.for_each in items.rotated else self.turn
        hand = [*dealing.hand(group, items.strata(group), number), *group.fixed]
        listed = sorted(hand, key=items.of(group).rows.__getitem__)
        if not group.rotate:
            return [at._replace(item=item) for at in rounds for item in listed]
        wanted, own = {at.round: at for at in rounds}, dealing.rotated(hand, size, self.turn)
        return [wanted[own[item]]._replace(item=item) for item in listed if own[item] in wanted]

    def limits(self, group: Group) -> list[Limit[Occasion]]:
        return [Limit(partial(self._kind, name), most) for name, most in group.most_in_a_row.items()]

    def _kind(self, name: str, at: Occasion) -> str:
        if name in self.design.study.within:
            return self.design.rounds[at.round or 0][name]
        return self.design.items.lists[at.list or ""].trait(at.item or "", name)


def turn_of(design: Design, cell: int, seat: int) -> int:
    """A seat's turn among all of its condition. The cells take theirs in an order that favours none."""
    cells = len(design.cells) // len(design.conditions)
    return seat * cells + ((cell - 1 + Random(seat).randrange(cells)) % cells if cells > 1 else 0)
