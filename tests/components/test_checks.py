"""Each game's checks between cells, rows and files."""

import pytest

from tests.components.editing import cells_of, edited, faults, files_of, text_of

# The file and the key of its rows; the edit; the row that is blamed, and the cause.
SPOILT = {
    "stellar-conquest": [
        ("map A2", {"column": 2}, "row 3: column must stay '1'"),
        ("map A2", {"star": "Sol"}, "row 3: a star needs both a name and a colour"),
        ("map A2", {"star": "SIRIUS", "colour": "red"}, "row 3: another star is called SIRIUS"),
        ("map A2", {"entry": 3}, "row 3: the entries 1 to 4 go to the corners A1, A21, FF1, FF20"),
        ("map A1", {"entry": 2}, "row 2: the entries 1 to 4"),
        ("map A1", {"cloud": 1}, "row 2: an entry can hold no star or cloud"),
        ("map", {"star": "", "colour": ""}, "the map needs 20 to 80 stars, not 0"),
        ("star_cards 3 blue 4", {"colour": "red"}, "row 5: card 3 is blue in another row"),
        ("star_cards 3 blue 4", {"capacity": ""}, "row 5: a planet needs an orbit, a type and a capacity"),
        ("star_cards 4", {"card": 1}, "row 2: this row says that card 1 is empty"),
        ("star_cards", {"colour": "red"}, "the blue deck has 0 cards, and the stars of map.csv need 7"),
        ("attack_table corvette unarmed", {"highest": 7}, "row 2: lowest and highest must be in order"),
        ("attack_table corvette unarmed", {"dice": 0}, "row 2: with no dice"),
        ("prices scout", {"pair_price": 7}, "row 3: pair_price must be above the price of 3"),
        ("prices factory", {"pair_price": 7}, "row 7: an item can have a pair_price or a lower_price"),
        ("prices transport", {"pair_price": 2}, "row 2: a transport has one price"),
        ("prices factory", {"lower_with": "robots"}, "row 7: lower_with names robots"),
        ("research speed_4", {"lower_price": ""}, "row 3: lower_price and lower_with go together"),
        ("research speed_4", {"lower_price": 41}, "row 3: lower_price is above the price of 40"),
        ("research", {"level": 2}, "row 2: it can never be researched"),
        ("counters scout", {"at_start": 35}, "row 2: at_start is above the limit of 34"),
        ("counters transport", {"at_start": 0}, "row 3: with no transports"),
        ("counters command_post", {"limit": 21}, "row 7: there are no command posts at the start"),
    ],
    "starfall": [
        ("501_home 1", {"planet": "X7"}, "row 2: planet must be one of the letters M, H, A, T, C, F and G"),
        ("506_life M 1", {"white_1": "Z"}, "row 2: white_1 must be one of AQ, AV"),
        ("503_discovery", {f"white_{die}": "SC" for die in range(1, 7)}, "no roll finds a system"),
        ("509_tech_defense technology 1", {"white_1": 10}, "row 2: a technology level is at most 9"),
        ("509_tech_defense defense 1", {"white_1": -1}, "row 8: a System Defense cannot be below 0"),
        ("510_ships military", {"combat_cf": 0}, "row 3: combat_cf must be above 0"),
        ("510_ships pi_military", {"build_time": 1}, "row 5: build_time must be 0"),
        ("510_ships explorer", {"cost": 10}, "row 2: scrap_rp is above the cost of 10"),
        ("511_combat", {"up_to_2": 0}, "up_to_2 is 0 for every roll"),
        ("513_development", {"up_to_18": 0}, "up_to_18 is 0 for every roll"),
        ("512_encounter 7", {"enemy_fleet": 9}, "row 7: enemy_fleet is below the 10 CF of one military ship"),
        ("514_output 6", {"developed": 10}, "a scenario begins with a developed system that yields 9"),
        ("514_output 2", {"developed": 1}, "row 3: developed is below colonized"),
        ("numbers fleet_markers", {"number": 27}, "row 3: fleet_markers must be from 5 to 26, not 27"),
    ],
    "stelcon": [
        ("races ze", {"race": "zed"}, "row 6: ships.csv has no row for its probe"),
        ("races ze", {"traits": "hand=99"}, "row 6: traits has hand, which must be a whole number from 1 to 9"),
        ("races ze", {"traits": "hand"}, "row 6: traits needs an amount for hand"),
        ("races ze", {"traits": "hand=1 hand=2"}, "row 6: traits has hand twice"),
        ("races ze", {"traits": "wings"}, "row 6: traits must be made of first, doubles"),
        ("ships ze probe", {"race": "zed"}, "row 22: races.csv has no race zed"),
        ("ships ze probe", {"hull": "tug"}, "row 22: hulls.csv has no hull tug"),
        ("sectors", {"copies": 1}, "the copies must add up to between 30 and 300, not 25"),
        ("sectors xetar", {"bridged_to": "xetar"}, "row 2: bridged_to must be another sector"),
        ("cards", {"copies": 20}, "the copies must add up to between 60 and 300, not 720"),
        ("cards combat_crew", {"starters": 6}, "row 2: starters is above its 5 copies"),
        ("cards combat_crew", {"card": "marines"}, "row 2: it needs 1 to 4 rows in modes.csv, and has 0"),
        ("cards combat_crew", {"card": "teal"}, "row 2: teal is the name of a seat"),
        ("cards combat_crew", {"card": "<b>"}, "row 2: card must be up to 40 letters"),
        ("modes combat_crew", {"card": "marines"}, "row 2: cards.csv has no card marines"),
        ("modes combat_crew", {"windows": "reply"}, "row 2: crew cannot work in the window reply"),
        ("modes combat_crew", {"effects": "fighters=1"}, "row 2: crew does not read fighters"),
        ("modes combat_crew", {"names": "fate"}, "row 2: only cancel reads names"),
        ("modes combat_crew", {"verb": "peek"}, "row 2: peek is for a card that is put in play by crew or"),
        ("modes infiltrator_crew", {"effects": ""}, "row 6: infiltrate needs the effect hostile"),
        ("modes no_fate cancel", {"names": "luck"}, "row 29: names has luck, which is no card or category"),
        ("modes no_fate cancel", {"verb": "copy"}, "row 29: a card that copies can have no other mode"),
    ],
    "quantum": [
        ("drives 1", {"jumps": 5}, "row 3: 5 jumps of 90 days do not fit in a year"),
        ("drives 2", {"days": 100}, "row 4: it takes more days than rung 1"),
        ("hulls DD", {"slots": 2}, "row 3: it needs more slots than the 2 of the frigate"),
        ("systems laser", {"title": "Maser"}, "row 4: title must stay 'Laser'"),
        ("systems laser", {"cost": 0}, "row 4: cost must be above 0"),
        ("weapons laser", {"short": 0}, "row 2: it cannot fire at one range, yet can at a longer one"),
        ("weapons laser", {"extra": "short"}, "row 2: extra must be the longest range"),
        ("prices hull", {"price": 1}, "row 2: a hull costs at least 10"),
        ("troops regiment", {"transport": 0}, "row 2: transport must be above 0"),
        ("results criticals 2", {"result": "war"}, "row 2: a result of criticals must be one of reactor"),
        ("results government", {"result": "hive"}, "a government other than hive"),
        ("results surrender", {"table": "natives"}, "it has no row for surrender"),
        ("figures attacker_losses", {"result": 0}, "row 16: a result of attacker_losses must be from 5 to 100"),
    ],
}


@pytest.mark.parametrize(("game", "where", "edit", "cause"), [(game, *it) for game in SPOILT for it in SPOILT[game]])
def test_a_set_that_could_not_be_played_is_refused(game, where, edit, cause):
    name, *key = where.split()
    found = faults(game, edited(game, f"{name}.csv", *key, **edit))
    assert any(it.startswith(f"{name}.csv") and cause in it for it in found), found


def test_rows_are_counted_where_they_can_be_added_and_removed():
    header, *races = cells_of(files_of("stelcon").export()["races.csv"])
    assert "races.csv: it needs at least 6 races, not 5." in faults(
        "stelcon", {"races.csv": text_of([header, *races[1:]])}
    )
    more = [[f"race_{number}", *races[0][1:]] for number in range(13)]
    assert faults("stelcon", {"races.csv": text_of([header, *more])}) == [
        "races.csv: it may have at most 12 rows, not 13."
    ]
    planets = "".join(f"3,blue,{orbit},barren,10\n" for orbit in (5, 6, 7))
    assert faults(
        "stellar-conquest", {"star_cards.csv": files_of("stellar-conquest").export()["star_cards.csv"] + planets}
    ) == ["star_cards.csv, row 130: a card has at most 4 planets, and card 3 has 5."]
