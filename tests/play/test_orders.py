"""The server's queue. A step is 0.5 s; most of the elementalist's spells take 1 s, and 0.75 s of aftercast."""

import pytest
from playing import logged, order, steps
from showcase import FOE, RAISER, SKILLS
from staging import hero, skill

IMMOLATE, BLAST, GAZE = (f"{name} > blue_0" for name in ("Immolate", "Mind Blast", "Glowing Gaze"))
WARRIOR = hero("warrior", at=(-1000, 0))


def used(game):
    return [text.removeprefix("red_0 uses ") for text in logged(game, "skill") if text.startswith("red_0")]


@pytest.mark.parametrize("gap", [0, 1])
def test_three_skills_fire_in_turn_with_no_time_lost(make_game, gap):
    game = make_game()
    for each in IMMOLATE, BLAST, GAZE:
        order(game, each)
        steps(game, gap)
    assert len(game.queues["red"].waiting) == 3 - gap
    steps(game, 9 - 3 * gap)  # 1.75 + 1.75 + 1 s
    assert used(game) == ["Immolate on blue_0", "Mind Blast on blue_0", "Glowing Gaze on blue_0"]
    assert (logged(game, "notice"), game.queues["red"].waiting) == ([], [])


def test_a_stance_outlasts_a_walk(make_game):
    game = make_game(own=WARRIOR)
    order(game, "Enraging Charge > red_0", (-1000, -100))
    own = steps(game, 1)["red_0"]
    assert (list(own.effects), own.position, logged(game, "notice")) == (["Enraging Charge"], (-1000, -100), [])


def test_an_attack_waits_for_a_skill_that_is_out_of_range(make_game):
    game = make_game()
    order(game, "Immolate > blue_1")
    steps(game, 1)
    order(game, "attack blue_0")
    assert steps(game, 25)["red_0"].target == "blue_0"
    assert (used(game), logged(game, "notice")) == (["Immolate on blue_1"], [])


def test_a_stance_does_not_wait_for_the_run_into_range(make_game):
    game = make_game(
        own=hero("warrior", "Poke", "Enraging Charge", at=(-1000, 0)),
        skills=skill("Poke", '<damage amount="1"/>', cast=1),
    )
    order(game, "Poke > blue_1", "Enraging Charge > red_0")
    steps(game, 2)
    assert used(game) == ["Enraging Charge"]
    steps(game, 25)
    assert used(game) == ["Enraging Charge", "Poke on blue_1"]


@pytest.mark.parametrize(("walk", "reason"), [((0, 0), "you walk"), ("stop", "you stop")])
def test_a_walk_or_a_stop_cancels_what_is_in_use_and_what_waits(make_game, walk, reason):
    game = make_game()
    order(game, IMMOLATE, BLAST, "attack blue_0")
    steps(game, 1)
    order(game, walk)
    assert steps(game, 8)["blue_0"].health == 600
    assert logged(game, "notice") == [
        f"{each} cancelled: {reason}" for each in ("Immolate", "Mind Blast", "Attack blue_0")
    ]


def test_a_skill_ends_a_walk_and_can_be_aimed_anew(make_game):
    game = make_game()
    order(game, (0, 0), "Immolate > blue_1")
    assert game.queues["red"].destination == (0, 0)
    steps(game, 1)
    order(game, IMMOLATE, IMMOLATE)
    steps(game, 2)
    assert (used(game), game.queues["red"].destination) == (["Immolate on blue_0"], None)
    assert logged(game, "notice") == [
        "Walk cancelled: Immolate takes over",
        "Immolate cancelled: you chose another target",
        "Immolate: already waiting",
    ]


@pytest.mark.parametrize(
    ("own", "first", "wait", "then", "notice"),
    [
        (None, "Fire Attunement > red_0", 26, "Fire Attunement > red_0", "Fire Attunement: recharging, 18 s"),
        (None, IMMOLATE, 1, IMMOLATE, "Immolate: already in use"),
        (hero("elementalist", energy=3), "stop", 0, IMMOLATE, "Immolate: needs 7 energy"),
        (WARRIOR, "stop", 0, "Barbed Spear > blue_0", "Barbed Spear: needs 2 adrenaline"),
        (hero("elementalist", "Immolate"), "stop", 0, "empty slot 1 > red_0", "Skill 2: the slot is empty"),
        (None, "stop", 0, "attack blue_3", "Attack blue_3: it has no target"),
    ],
)
def test_a_refusal_gives_its_reason(make_game, own, first, wait, then, notice):
    game = make_game(own=own)
    order(game, first)
    steps(game, wait)
    order(game, then)
    assert logged(game, "notice") == [notice]


def test_a_skill_that_can_no_longer_be_paid_for_is_cancelled(make_game):
    """10 energy pay for Immolate. At 4 pips, 2.67 have come back by the step after its aftercast."""
    game = make_game(own=hero("elementalist", at=(-1000, 0), energy=10))
    order(game, IMMOLATE, BLAST)
    steps(game, 8)
    assert logged(game, "notice") == ["Mind Blast cancelled: needs 3 energy"]


def test_orders_end_with_their_target(make_game):
    game = make_game(foe=hero("monk", at=(-400, 900), health=10))
    order(game, IMMOLATE, BLAST, "attack blue_0", "Fire Attunement > red_0")
    steps(game, 6)
    assert logged(game, "notice") == [f"{each} cancelled: blue_0 is dead" for each in ("Mind Blast", "Attack blue_0")]
    assert used(game) == ["Immolate on blue_0", "Fire Attunement"]


@pytest.mark.parametrize(
    ("impact", "notices", "skills"),
    [
        ("<interrupt/>", ["Immolate cancelled: it was interrupted", "Mind Blast cancelled: you walk"], []),
        (
            "<knock_down/>",
            ["Immolate cancelled: it was interrupted", "Walk: you are knocked down"],
            ["Mind Blast on blue_0"],
        ),
        (
            '<damage amount="999"/>',
            ["Immolate cancelled: you are dead", "Mind Blast cancelled: you are dead", "Walk: you are dead"],
            [],
        ),
    ],
)
def test_what_a_foe_cuts_short_is_explained(make_game, impact, notices, skills):
    foe = hero("Monk", "Jab", at=(-400, 900))
    game = make_game(people=("red", "blue"), foe=foe, skills=skill("Jab", impact, cast=0.25))
    order(game, IMMOLATE, BLAST)
    game.queues["blue"].add(game.recorder.stage.heroes["blue_0"].actions.index("Jab > red_0"))
    steps(game, 1)
    order(game, (0, 0))
    steps(game, 8)
    assert (logged(game, "notice"), used(game)) == (notices, skills)


def fell(game, name):
    order(game, f"Fell > {name}", hero="blue_0")
    game.step()


def test_a_resurrection_walks_to_the_dead_and_then_waits_for_morale(make_game):
    game = make_game(people=("red", "blue"), own=RAISER, foe=FOE, skills=SKILLS)
    order(game, "Raise > red_0", "Raise > red_1")
    fell(game, "red_1")
    order(game, "Raise > red_1")
    risen = steps(game, 10)["red_1"]
    assert (risen.alive, risen.position, logged(game, "rise")) == (True, (-2600, -1200), ["red_0 resurrects red_1"])
    fell(game, "red_1")
    order(game, "Raise > red_1")
    reasons = ["it needs a dead ally", "red_1 is alive", "recharges when your shrines score"]
    assert logged(game, "notice") == [f"Raise: {each}" for each in reasons]


def test_a_resurrection_is_cancelled_when_its_target_returns(make_game):
    game = make_game(people=("red", "blue"), own=RAISER, foe=FOE, skills=SKILLS, respawn_s=1)
    fell(game, "red_1")
    order(game, "Raise > red_1")
    steps(game, 3)
    assert (logged(game, "notice"), logged(game, "return")) == (["Raise cancelled: red_1 is alive"], ["red_1 returns"])
