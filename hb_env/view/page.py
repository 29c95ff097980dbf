"""Puts the files of `web/` together into one page that needs no server and no network."""

import json
from base64 import b64encode
from importlib.resources import files
from string import Template

from hb_env.engine.terms import FULL_SCORE
from hb_env.view.look import CONDITION_MARKS, FOG_OPACITY, INK, PROFESSION_MARKS
from hb_env.view.replays import Replay

_WEB = files("hb_env.view") / "web"


def replay_page(replay: Replay) -> str:
    """The viewer, holding `replay`. That travels as base64, so no name in it can be read as markup."""
    return _page("watch", b64encode(replay.packed()).decode())


def live_page() -> str:
    """The same page, fed by the play server."""
    return _page("play", "")


def _page(main: str, replay: str) -> str:
    sources = {file.name.removesuffix(".js"): file.read_bytes() for file in _WEB.iterdir() if file.name.endswith(".js")}
    look: dict[str, object] = {"INK": INK, "PROFESSION_MARKS": PROFESSION_MARKS, "CONDITION_MARKS": CONDITION_MARKS}
    look |= {"FULL_SCORE": FULL_SCORE, "FOG_OPACITY": FOG_OPACITY}
    sources["look"] = "".join(f"export const {name} = {json.dumps(table)};" for name, table in look.items()).encode()
    imports = {name: f"data:text/javascript;base64,{b64encode(sources[name]).decode()}" for name in sorted(sources)}
    return Template((_WEB / "page.html").read_text("utf-8")).substitute(
        main=main,
        colours="".join(f"--{name}:{colour};" for name, colour in INK.items()),
        style=(_WEB / "page.css").read_text("utf-8"),
        imports=json.dumps({"imports": imports}),
        replay=replay,
    )
