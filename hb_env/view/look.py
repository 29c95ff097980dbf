"""Colours and marks, shared by the frames and the page.

The hues are Okabe and Ito's, which stay apart under colour blindness. Nothing rests on hue alone:
red is round and blue is square, and professions and conditions have letters.
"""

from hb_env.engine.terms import Condition

INK = {
    "red": "#d55e00",
    "blue": "#0072b2",
    "red-pale": "#f3cdb0",
    "blue-pale": "#b8d8ea",
    "paper": "#ffffff",
    "ground": "#f4f2ec",
    "grid": "#e9e6dd",
    "line": "#cfcbc0",
    "text": "#1f2328",
    "faint": "#676c73",
    "health": "#009e73",
    "energy": "#56b4e9",
    "cast": "#e69f00",
    "condition": "#8c2d69",
    "form": "#f0e442",
    "wall": "#565a61",
    "fog": "#4d5560",
    "red-fog": "#1f5f8f",
    "blue-fog": "#8f5a2a",
}
"""A team's fog has the other's hue, so that ground which only one team sees is tinted with that team's colour."""
FOG_OPACITY = 0.2

PROFESSION_MARKS = {
    "Warrior": "W",
    "Ranger": "R",
    "Monk": "Mo",
    "Necromancer": "N",
    "Mesmer": "Me",
    "Elementalist": "E",
    "Assassin": "A",
    "Ritualist": "Rt",
    "Paragon": "P",
    "Dervish": "D",
}

CONDITION_MARKS = {
    each.label: "".join(word[0] for word in each.label.split()) if " " in each.label else each.label[:3]
    for each in Condition
}
