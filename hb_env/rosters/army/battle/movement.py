"""Closing: each troop picks a foe, heads for it and charges, or keeps away to shoot."""

from hb_env.engine.dice import Dice, below
from hb_env.jit.compile import kernel
from hb_env.jit.records import Row
from hb_env.rosters.army.battle.ranged import SPELL_REACH
from hb_env.rosters.army.battle.state import GAP, NOBODY, Troop, ahead, d6, follow_hosts, stands_alone

# In choosing a foe, each of these counts like so many inches more of distance.
WHIM = 12  # at most: it stands for where the two happen to be deployed
CROWDED = 12  # for each troop that has already chosen that foe
SCREENED = 10  # a foe that keeps away; fliers prefer those by as much

LIKELY_CHARGE = 5  # a troop halts where a roll of this on 2D6 will carry its next charge


@kernel
def _choose_quarry(dice: Dice, troops: Row[Troop], troop: Troop) -> None:
    troop.quarry, nearest = NOBODY, 1 << 30
    for index in range(len(troops)):
        foe = troops[index]
        if foe.side != troop.side and stands_alone(foe):
            remoteness = abs(ahead(troop, foe)) + below(dice, WHIM) + CROWDED * foe.hunters
            if foe.keeps_away:
                remoteness += -SCREENED if troop.flies else SCREENED
            if remoteness < nearest:
                troop.quarry, nearest = index, remoteness
    if troop.quarry != NOBODY:
        troops[troop.quarry].hunters += 1


@kernel
def _close(dice: Dice, troop: Troop, foe: Troop, index: int, new_combat: int) -> None:
    distance = abs(ahead(troop, foe))
    if distance > troop.movement + d6(dice) + d6(dice):
        march = min(2 * troop.movement, max(2, distance - troop.movement - LIKELY_CHARGE))
        troop.advance += march if ahead(troop, foe) > 0 else -march
        return
    if foe.combat == NOBODY:
        foe.combat, foe.quarry = new_combat, index
    troop.advance, troop.combat, troop.charged = GAP - foe.advance, foe.combat, True


@kernel
def _come_into_range(troop: Troop, foe: Troop) -> None:
    reach = troop.missile.reach if troop.missile.reach > 0 else SPELL_REACH
    step = min(2 * troop.movement if troop.flies else troop.movement, abs(ahead(troop, foe)) - reach)
    if step > 0:
        troop.advance += step if ahead(troop, foe) > 0 else -step


@kernel
def move(dice: Dice, troops: Row[Troop], side: int, turn: int) -> None:
    for index in range(len(troops)):
        troop = troops[index]
        if troop.side != side or not stands_alone(troop) or troop.combat != NOBODY or troop.movement == 0:
            continue
        if troop.quarry == NOBODY or not stands_alone(troops[troop.quarry]):
            _choose_quarry(dice, troops, troop)
        if troop.quarry == NOBODY:
            continue
        if troop.keeps_away:
            _come_into_range(troop, troops[troop.quarry])
        else:
            _close(dice, troop, troops[troop.quarry], index, turn * len(troops) + index)
    follow_hosts(troops)
