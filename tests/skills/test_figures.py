"""Every shipped skill's properties and scaled values, against the figures of the build-wars/gw-skilldata project."""

import pytest
from staging import hero, stage

from hb_env.components.values import Scale
from hb_env.content.catalogue import shipped_catalogue, skill_set

# name | id | attribute | type | target | range | energy, adrenaline, cast time, recharge | values at ranks 0..15
FIGURES = """
Barbed Spear           |1600|Spear Mastery      |attack       |foe       |1004|0 2 0 0     |5..20
Maiming Spear          |2150|Spear Mastery      |attack       |foe       |1004|5 0 0 5     |5..20
Blazing Spear          |1546|Spear Mastery      |attack       |foe       |1004|0 6 0 0     |5..25 1..3
Stunning Strike        |1602|Spear Mastery      |elite attack |foe       |1004|0 6 0 0     |5..30 4..10
Flail                  |1404|Strength           |stance       |self      |0   |0 4 0 0     |1..15
Enraging Charge        |1414|Strength           |stance       |self      |0   |5 0 0 20    |5..15 0..3
Lion's Comfort         |1407|Strength           |skill        |self      |0   |0 4 1 1     |50..110 0..2
Shield Bash            |363 |Strength           |stance       |self      |0   |5 0 0 20    |5..11
Mind Blast             |1662|Fire Magic         |elite spell  |foe       |1248|5 0 1 2     |15..60 1..8
Immolate               |191 |Fire Magic         |spell        |foe       |1248|10 0 1 5    |20..75 1..3
Glowing Gaze           |1379|Fire Magic         |spell        |foe       |1248|5 0 1 8     |5..50
Aura of Restoration    |180 |Energy Storage     |enchantment  |self      |0   |5 0 0.25 20 |0..1 200..500
Glyph of Lesser Energy |200 |Energy Storage     |glyph        |self      |0   |5 0 1 30    |10..18
Fire Attunement        |184 |Fire Magic         |enchantment  |self      |0   |10 0 1 30   |36..60
Mystic Regeneration    |1516|Earth Prayers      |enchantment  |self      |0   |10 0 0.25 10|5..20 1..4
Mirage Cloak           |1500|Earth Prayers      |enchantment  |self      |0   |10 0 0 10   |1..7 40..80 10..40
Word of Healing        |282 |Healing Prayers    |elite spell  |ally      |1248|5 0 0.75 3  |5..100 30..115
Signet of Rejuvenation |887 |Healing Prayers    |signet       |ally      |1248|0 0 1 8     |15..75 15..75
Shielding Hands        |299 |Protection Prayers |enchantment  |ally      |1248|5 0 0.25 15 |3..18 5..50
Guardian               |258 |Protection Prayers |enchantment  |ally      |1248|5 0 1 4     |2..7
Cure Hex               |2003|Healing Prayers    |spell        |ally      |1248|5 0 1 12    |30..120
Mend Ailment           |277 |Protection Prayers |spell        |ally      |1248|5 0 0.75 5  |5..70
Balanced Stance        |371 |Tactics            |stance       |self      |0   |5 0 0 30    |8..20
Disciplined Stance     |376 |Tactics            |stance       |self      |0   |5 0 0 15    |1..4
Faintheartedness       |135 |Curses             |hex          |foe       |1248|10 0 1 8    |3..16 0..3
Life Siphon            |109 |Blood Magic        |hex          |foe       |1248|10 0 1 5    |12..24 1..3 1..3
Conjure Phantasm       |31  |Illusion Magic     |hex          |foe       |1248|10 0 1 5    |2..16
Empathy                |26  |Domination Magic   |hex          |foe       |1248|10 0 2 10   |5..15 15..45
Backfire               |28  |Domination Magic   |hex          |foe       |1248|15 0 3 20   |35..140
Diversion              |30  |Domination Magic   |hex          |foe       |1248|10 0 3 12   |10..56
Insidious Parasite     |123 |Curses             |hex          |foe       |1248|15 0 1 12   |5..15 15..45
Power Spike            |23  |Domination Magic   |spell        |foe       |1248|5 0 0.25 12 |30..120
Power Leak             |24  |Domination Magic   |spell        |foe       |1248|10 0 0.25 20|3..17
Cry of Frustration     |57  |Domination Magic   |spell        |foe       |1248|10 0 0.25 15|15..75
Savage Slash           |390 |Swordsmanship      |attack       |foe       |144 |5 0 0.5 15  |1..40
Disrupting Chop        |340 |Axe Mastery        |attack       |foe       |144 |0 6 0 0     |
Sever Artery           |382 |Swordsmanship      |attack       |foe       |144 |0 4 0 0     |5..25
Gash                   |384 |Swordsmanship      |attack       |foe       |144 |0 6 0 0     |5..20 5..20
Final Thrust           |385 |Swordsmanship      |attack       |foe       |144 |0 10 0 0    |1..40
Eviscerate             |338 |Axe Mastery        |elite attack |foe       |144 |0 8 0 0     |1..31 5..20
Executioner's Strike   |336 |Axe Mastery        |attack       |foe       |144 |0 8 0 0     |10..40
Bull's Strike          |332 |Strength           |attack       |foe       |144 |5 0 0 10    |5..30
Devastating Hammer     |355 |Hammer Mastery     |elite attack |foe       |144 |0 7 0 0     |5..20
Crushing Blow          |352 |Hammer Mastery     |attack       |foe       |144 |5 0 0 10    |1..20 5..20
Hammer Bash            |331 |Hammer Mastery     |attack       |foe       |144 |0 6 0 0     |
Merciless Spear        |1603|Spear Mastery      |attack       |foe       |1004|0 6 0 0     |5..20
Shatter Enchantment    |69  |Domination Magic   |spell        |foe       |1248|10 0 1 20   |14..100
Drain Enchantment      |68  |Inspiration Magic  |spell        |foe       |1248|5 0 2 20    |8..17 40..120
Vampiric Gaze          |153 |Blood Magic        |spell        |foe       |1248|10 0 1 8    |18..60
Energy Burn            |42  |Domination Magic   |spell        |foe       |1248|10 0 2 20   |1..10
Energy Surge           |39  |Domination Magic   |elite spell  |foe       |1248|5 0 2 15    |1..10
Fireball               |186 |Fire Magic         |spell        |foe       |1248|10 0 1 7    |7..112
Rodgort's Invocation   |189 |Fire Magic         |spell        |foe       |1248|25 0 2 8    |15..120 1..3
Apply Poison           |435 |Wilderness Survival|preparation  |self      |0   |15 0 2 12   |3..15
Blinding Flash         |220 |Air Magic          |spell        |foe       |1248|10 0 0.75 8 |3..8
Enfeeble               |117 |Curses             |spell        |foe       |1248|5 0 0.25 10 |10..30
Rush                   |319 |Strength           |stance       |self      |0   |0 4 0 0     |8..20
Dash                   |1043|No Attribute       |stance       |self      |0   |5 0 0 8     |
"Make Haste!"          |1591|Command            |shout        |other_ally|1248|5 0 0 10    |5..20
Imagined Burden        |76  |Illusion Magic     |hex          |foe       |1248|15 0 1 30   |8..20
Siphon Speed           |951 |Deadly Arts        |hex          |foe       |624 |5 0 1 30    |5..15
Shadow Prison          |1652|Deadly Arts        |elite hex    |foe       |1248|10 0 0.25 25|1..7
Protective Spirit      |245 |Protection Prayers |enchantment  |ally      |1248|10 0 0.25 5 |5..23
Reversal of Fortune    |307 |Protection Prayers |enchantment  |ally      |1248|5 0 0.25 2  |15..80
Spirit Bond            |1114|Protection Prayers |enchantment  |ally      |1248|10 0 0.25 5 |30..90
Heal Party             |287 |Healing Prayers    |spell        |self      |0   |15 0 1 20   |30..75
"""
ROWS = {name.strip(): rest for name, *rest in (line.split("|") for line in FIGURES.strip().splitlines())}


def test_the_table_lists_the_whole_catalogue():
    assert len(ROWS) == 66 and set(ROWS) == {each.name for each in skill_set("shipped")}


@pytest.mark.parametrize("name", ROWS)
def test_a_skill_has_its_published_figures(name):
    number, attribute, kind, target, reach, costs, lines = (cell.strip() for cell in ROWS[name])
    skill = shipped_catalogue().find(name)
    assert (skill.id, skill.attribute or "No Attribute") == (int(number), attribute)
    assert ("elite " * skill.elite + skill.type.label, skill.properties.target.label) == (kind, target)
    kit = stage([hero(skill.profession, name)], [hero("Monk")]).battles._batch.matches["heroes"][0, 0]["kit"]
    packed = [kit["figures"][field][0] for field in ("reach", "energy", "adrenaline", "cast_s", "recharge_s")]
    assert packed == [float(each) for each in (reach, *costs.split())]
    scales = [value for component in skill.components for _, value in component if isinstance(value, Scale)]
    assert {str(each).replace("-", "") for each in scales if each.is_line} == set(lines.split())
