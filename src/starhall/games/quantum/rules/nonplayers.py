"""2.3.1, QT-30 and QT-58: the sheets of non-players and isolationists. They are written from the race's desk alone."""

from starhall.games.quantum import orders
from starhall.games.quantum.desk import Desk
from starhall.games.quantum.galaxy import Square, xy
from starhall.games.quantum.reckoning import budget, navigation, settings, ships
from starhall.games.quantum.reckoning.clerk import Clerk
from starhall.games.quantum.state import Fleet, Label

MOST_EXPLORED, MOST_PROJECTS = 3, 4
AWAY, LENT = 4, 10  # At most one part in so many of its fleet's cost.
NAVY_SHARE = 4  # It builds while its navy takes under one part in so many of production.
INVASION = 3  # Divisions.
STRIKE, ARMY = "Strike", "Army"
AGGRESSIVE = ("engage", "intruders", "block", "domes", "warfare", "ground")  # Standing orders that can attack others,
PEACEABLE = (("engage", "accept"), ("engage", "avoid"), ("engage", "auto"))  # unless they have these values.


def designs(desk: Desk) -> list[orders.DrawUp]:
    tech = desk.race.tech
    weapon = max((it for it in desk.charts.weapons if it in tech), key=lambda it: (tech[it], it == desk.race.weapon))
    battery = {"bombardment": 1} if "bombardment" in tech else {}
    return [
        orders.DrawUp.of("Scout", "FF", {"armor": 1}),
        orders.DrawUp.of("Destroyer", "DD", {"armor": 1, weapon: 2}),
        orders.DrawUp.of("Cruiser", "CA", {"armor": 2, weapon: 3}),
        orders.DrawUp.of("Battlecruiser", "BC", {"armor": 2, weapon: 5 - len(battery)} | battery),
        orders.DrawUp.of("Fort", "CA", {"armor": 2, weapon: 4}, base=True),
    ]


def doctrine(desk: Desk, isolationist: bool = False) -> list[orders.Set]:
    """It starts no fight, unless it is Xenophobic."""
    if desk.race.government == "xenophobic" and not isolationist:
        return [orders.Set("warfare", "unrestrained"), orders.Set("domes", "fire"), orders.Set("intruders", "attack")]
    wanted = {"engage": "accept", "intruders": "watch", "block": "war", "colonyblocked": "nearest"}
    return [orders.Set(name, value) for name, value in wanted.items()]


def sheet(desk: Desk, isolationist: bool = False) -> list[orders.Line]:
    return _Clerk(desk, isolationist).write()


class _Clerk(Clerk):
    def __init__(self, desk: Desk, isolationist: bool) -> None:
        super().__init__(desk)
        self.isolationist = isolationist
        self.xenophobic = self.race.government == "xenophobic" and not isolationist

    def write(self) -> list[orders.Line]:
        desk, race = self.desk, self.race
        for line in designs(desk):
            self.draw_up(line)
        if race.pregame:
            self.order(orders.Build("Cruiser", race.home, 6))
            self.order(orders.FirstYear())
        self.take_income()
        self.pay_bills()
        if self.isolationist:
            self.stand_down()
        self.set_doctrine()
        self.deal_with_others()
        self.research()
        self.settle()
        self.explore()
        self.deploy()
        self.arm()
        return self.lines

    def stand_down(self) -> None:
        """Section 11: whatever its player left running that would attack anyone is called off."""
        desk, race = self.desk, self.race
        for fleet in (None, *race.fleets.values()):
            for key in list(fleet.settings if fleet else race.settings):
                name, _, versus = key.partition(" ")
                if name in AGGRESSIVE and (name, settings.setting(race, name, fleet, versus or None)) not in PEACEABLE:
                    self.order(orders.Unset(name, fleet.name if fleet else None, versus or None))
        for square, army in race.armies.items():
            if army.order != "defend" and (army.order or square not in race.populations):
                self.order(orders.Ground(square, "defend"))
        for fleet in list(race.fleets.values()):
            if fleet.troops:
                home = navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, navigation.own_sources(desk))
                if self.order(orders.Move(fleet.name, home) if home else orders.Hold(fleet.name)) and home:
                    self.order(orders.Land(fleet.name))
            elif any(task.verb in ("bombard", "support", "explore") for task in fleet.tasks):
                self.order(orders.Hold(fleet.name))

    def set_doctrine(self) -> None:
        for line in doctrine(self.desk, self.isolationist):
            self.set(line.name, line.value)
        for label, contact in self.race.contacts.items():
            roused = contact.relation == "war" and (contact.attacked_us or bool(self.own_worlds_held_by(label)))
            self.set("engage", "auto" if roused or self.xenophobic else "accept", versus=label)
        for fleet in self.scouts():
            self.set("engage", "avoid", fleet)

    def deal_with_others(self) -> None:
        self.observe_courtesies()
        for ship in [it for it in self.race.ships.values() if it.prize]:
            self.order(orders.Prize(ship.number, "scrap")) or self.order(orders.Prize(ship.number, "destroy"))

    def research(self) -> None:
        race = self.race
        for tech in sorted(
            ("fusion", race.weapon, "electronics", "gft", "bombardment"), key=lambda it: race.tech.get(it, 1)
        ):
            if len(race.projects) < MOST_PROJECTS:
                self.order(orders.Research(tech), keeping=self.desk.charts.prices.colony)

    def settle(self) -> None:
        desk, race = self.desk, self.race
        for square, dome in list(race.populations.items()):
            if dome.type == "dome":
                self.order(orders.Upgrade(square)) or self.order(orders.Terraform(square))
        taken = {task.to for fleet in race.fleets.values() if fleet.colonists for task in fleet.tasks}
        taken |= {fleet.at for fleet in race.fleets.values() if fleet.colonists} | {*race.populations, *race.foreign}
        going = navigation.pace_at(desk, ships.best_rung(desk.charts, race.tech) - 1)
        sites = [at for at, it in race.charts.items() if at not in taken and it.planets not in ("barren", "black hole")]
        ports = [at for at, it in race.populations.items() if it.type != "dome" and budget.can_be_port(desk, at)]
        for site in sorted(
            sites, key=lambda at: (not race.charts[at].habitable, desk.galaxy.distance(race.home, at), xy(at))
        ):
            if race.reserve >= desk.charts.prices.colony and (origin := navigation.nearest(desk, going, site, ports)):
                self.order(orders.Colonize("colony" if race.charts[site].habitable else "dome", origin, site))

    def fleets(self, armed: bool) -> list[Fleet]:
        def suits(fleet: Fleet) -> bool:
            aboard = self.desk.ships_of(fleet)
            fit = aboard and all(ships.can_jump(ship) and not ship.prize for ship in aboard)
            return bool(fit) and any(ships.armed(self.desk.charts, ship) for ship in aboard) == armed

        return list(filter(suits, self.race.fleets.values()))

    def scouts(self) -> list[Fleet]:
        return self.fleets(armed=False)

    def cost(self, fleets: list[Fleet]) -> int:
        return sum(ship.design.cost for fleet in fleets for ship in self.desk.ships_of(fleet))

    def explore(self) -> None:
        """A scout is sent to one system at a time, and a survey takes the rest of the year."""
        for fleet in [] if self.isolationist else self.scouts()[:MOST_EXPLORED]:
            going = navigation.pace(self.desk, fleet)
            idle = all(task.verb == "explore" and task.to == fleet.at for task in fleet.tasks) or fleet.waiting
            if (
                going
                and idle
                and fleet.at in self.race.charts
                and (found := navigation.unsurveyed(self.desk, going, fleet))
            ):
                self.order(orders.Explore(fleet.name, found[0]))

    def own_worlds_held_by(self, label: Label) -> list[Square]:
        return [at for at in self.race.lost if at in self.race.foreign and self.race.foreign[at].race == label]

    def target(self) -> Square | None:
        desk, race = self.desk, self.race
        going = navigation.pace_at(desk, ships.best_rung(desk.charts, race.tech))
        targets = []
        for at, foreign in race.foreign.items():
            contact = race.contacts.get(foreign.race)
            provoked = contact is not None and contact.relation == "war" and (contact.attacked_us or at in race.lost)
            if contact and (provoked or self.xenophobic) and at in navigation.supply_zone(desk, going):
                targets.append(at)
        lost = [at for at in targets if at in race.lost]
        return navigation.nearest(desk, going, race.home, lost or targets)

    def deploy(self) -> None:
        """Three quarters of its fleet's cost stays at its populations."""
        desk, race = self.desk, self.race
        total = sum(ship.design.cost for ship in desk.active())
        target = None if self.isolationist else self.target()
        strike = race.fleets.get(STRIKE)
        allowance = total // AWAY - (0 if self.isolationist else self.cost(self.scouts()))
        if target and strike is None:
            strike = self.gather(allowance)
        if target and strike and strike.ships and self.cost([strike]) <= allowance:
            self.attack(strike, target)
        else:
            strike = None
        for fleet in [*self.fleets(armed=True), *(self.scouts() if self.isolationist else ())]:
            home = navigation.nearest(desk, navigation.pace(desk, fleet), fleet.at, navigation.own_sources(desk))
            ailing = any(map(ships.damaged, desk.ships_of(fleet)))
            if fleet is not strike and home and not ailing and (fleet.tasks or fleet.at != home):
                self.order(orders.Move(fleet.name, home))
        army = race.fleets.get(ARMY)
        if army and strike is None and not self.isolationist and self.order(orders.Move(ARMY, race.home)):
            self.order(orders.Land(ARMY))
        lendable = total // LENT
        for fleet in self.fleets(armed=True):
            lent = not self.isolationist and fleet is not strike and self.cost([fleet]) <= lendable
            lendable -= self.cost([fleet]) * lent
            self.set("lend", "yes" if lent else "no", fleet)

    def gather(self, allowance: int) -> Fleet | None:
        chosen = []
        home = [
            ship
            for fleet in self.fleets(armed=True)
            if fleet.at == self.race.home
            for ship in self.desk.ships_of(fleet)
        ]
        for ship in sorted(home, key=lambda it: -it.design.cost):
            if ship.design.cost <= allowance and not ships.damaged(ship):
                chosen.append(ship.number)
                allowance -= ship.design.cost
        if chosen:
            self.order(orders.Form(STRIKE, chosen[0], tuple(chosen[1:])))
        return self.race.fleets.get(STRIKE)

    def attack(self, strike: Fleet, target: Square) -> None:
        """Troops sail with the fleet if they are ready, and otherwise follow when it holds the orbit."""
        desk, race = self.desk, self.race
        self.order(orders.War(race.foreign[target].race))
        overhead = strike.at == target and strike.orbit
        if overhead and self.xenophobic and self.order(orders.Ecocide(STRIKE)):
            return
        spare, escort = desk.troops_at(race.home).divisions - 1, STRIKE if strike.at == race.home else None
        if spare >= INVASION and (escort or overhead):
            self.order(orders.Lift(race.home, ARMY, spare, escort=escort))
        if ARMY in race.fleets:
            self.order(orders.Move(ARMY, target))
            self.order(orders.Land(ARMY))
        self.order(orders.Move(STRIKE, target))
        self.order(orders.Orbit(STRIKE))
        if any(ships.carries(ship, "bombardment") for ship in desk.ships_of(strike)):
            self.order(orders.Bombard(STRIKE, "both") if self.xenophobic else orders.Support(STRIKE))

    def arm(self) -> None:
        desk, race = self.desk, self.race
        keeping = desk.charts.prices.colony + (desk.charts.prices.ecocide if self.xenophobic else 0)
        yard = next(
            (at for at in (race.home, *race.populations) if at in race.populations and budget.producing(desk, at)), None
        )
        at_war = any(contact.relation == "war" for contact in race.contacts.values())
        for square, people in race.natives.items():
            if people.stance == "war" and not desk.troops_at(square).strength and square in race.populations:
                self.order(orders.Raise(square, "militia"))
        if yard is None:
            return
        if desk.troops_at(yard).divisions < 2 + at_war * (INVASION - 1):
            self.order(orders.Raise(yard, "division"))
        fleet = [ship for ship in race.ships.values() if ship.status != "mothballed"]
        if sum(ship.design.name == "Scout" for ship in fleet) < 2 and not self.isolationist:
            self.order(orders.Build("Scout", yard))
        navy = budget.logistics_bill(desk.charts, sum(ship.design.upkeep for ship in fleet))
        if NAVY_SHARE * navy < desk.tally["production"]:
            self.order(orders.Build(("Destroyer", "Cruiser", "Battlecruiser")[desk.year % 3], yard), keeping)
