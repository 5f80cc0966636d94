"""What every job consults: the appraisal, the intelligence, and the ships that still lack orders."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from starhall.games.stellar_conquest.board import Hex
from starhall.games.stellar_conquest.bot.intelligence import Intelligence
from starhall.games.stellar_conquest.rules import fleets
from starhall.games.stellar_conquest.rules.movement import Send
from starhall.games.stellar_conquest.rules.navigation import may_redirect
from starhall.games.stellar_conquest.state import Group
from starhall.games.stellar_conquest.view import View


class Staff:
    """Jobs run in order of priority. Each sends ships, or keeps them where they are and from the jobs after it."""

    def __init__(self, view: View, intelligence: Intelligence) -> None:
        self.view, self.me = view, view.me
        self.intelligence, self.appraisal = intelligence, intelligence.appraisal
        self.temperament = self.appraisal.temperament
        self._kept: list[Group] = []
        self._spare = {
            group.id: group
            for group in self.me.groups
            if group.destination is None and may_redirect(view, group) and not self.me.is_captive(group)
        }

    @property
    def grabbing(self) -> bool:
        return self.appraisal.departure >= self.temperament.grab_from

    def spare(self, types: Collection[str], hex: Hex | None = None) -> list[Group]:
        return [group for group in self._spare.values() if group.type in types and hex in (None, group.hex)]

    def keep(self, groups: Iterable[Group]) -> None:
        for group in groups:
            self._kept.append(group)
            left = self._spare[group.id].count - group.count
            if left:
                self._spare[group.id] = replace(group, count=left)
            else:
                del self._spare[group.id]

    def kept(self, hex: Hex) -> list[Group]:
        return [group for group in self._kept if group.hex == hex]

    def bound_for(self, star: Hex, types: Collection[str]) -> list[Group]:
        return [group for group in self.me.groups if group.destination == star and group.type in types]

    def can_send(self, group: Group, star: Hex) -> bool:
        return star not in (group.hex, group.last_star) and self.appraisal.gets_there(group, star)


def some(group: Group, count: int) -> Group:
    return replace(group, count=min(count, group.count))


def send(groups: list[Group], star: Hex) -> Send:
    return Send(groups[0].hex, fleets.counts(groups), star)
