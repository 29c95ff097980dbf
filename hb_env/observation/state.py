"""The entry point for the state, which central critics read. Fog hides nothing in it."""

from hb_env.components.scene import Scene
from hb_env.engine.state import Match
from hb_env.engine.tables import Impact
from hb_env.engine.terms import HEROES, SHRINES, TEAM_SIZE
from hb_env.jit.compile import entry
from hb_env.jit.memory import clear, scratch
from hb_env.jit.records import Row
from hb_env.observation.details import fill_orders, fill_team_details, fill_walls, fill_zones
from hb_env.observation.features import Outlook, fill_bar, look_over, take_side
from hb_env.observation.layout import StateView
from hb_env.observation.masks import legal_actions, legal_slots
from hb_env.observation.staging import stage


@entry
def write_states(
    first: int, end: int, matches: Row[Match], impacts: Row[Impact], team: int, states: Row[StateView]
) -> None:
    scene, outlook = scratch(Scene), scratch(Outlook)
    for number in range(first, end):
        match, state, arena = matches[number], states[number], matches[number].arena
        clear(state)
        stage(match, scene)
        look_over(match, scene, outlook)
        take_side(match, team, outlook)
        state.board = outlook.boards[team]
        for place in range(2):
            state.teams[place] = outlook.teams[place ^ team]
            fill_team_details(match, impacts, place ^ team, state.details[place])
        for place in range(HEROES):
            hero = match.heroes[place ^ team * TEAM_SIZE]
            fill_bar(match, hero, legal_slots(legal_actions(match, hero)), state.bars[place])
            fill_orders(match, team, hero, state.orders[place])
        fill_zones(match, team, 0.0, 0.0, state.zones)
        fill_walls(arena, state.walls)
        for place in range(SHRINES):
            site, view = arena.sites[place], state.sites[place]
            view.x, view.y = site.x / arena.half_width, site.y / arena.half_height
