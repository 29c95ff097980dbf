"""MAPPO and IPPO on a task of the HeroBattle suite, in one file. Copy it and change it.

    python examples/mappo.py --task skirmish --seed 0 --out runs/mappo/skirmish-0
    PYTHONPATH=examples hb suite run "mappo:load:runs/mappo/{task}-0" --task skirmish --name mappo --out runs/scores

All heroes share one actor, which acts on a hero's own observation. MAPPO's critic reads the whole state. With `--ippo`
it reads the hero's observation, and nothing else differs. The same command again goes on from the last checkpoint.

Plain PPO learns to hide from these opponents. This one fights, because it has the shaped reward, an actor that at first
prefers to carry on, and a teacher: for the first half of the run it also imitates `utility`, less and less. With
`--no-teacher` the opponents blunder instead, for as long as the learner is the weaker.
"""

import sys
import time
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from rich.progress import track
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

import hb_env
from hb_baselines.learned import from_agent
from hb_baselines.suite import load_task, make_task

RED = 0  # The learner's team.
CHECKPOINT, VERSION, SAVE_EVERY = "checkpoint.pt", 1, 50
WIDTH, THING_WIDTH = 128, 16
MOST_BLUNDERS = 0.6
BEHIND, PACE = 0.008, 0.5  # In points a step; and the change in the share of blunders, for each point a step.
# The 52 actions, in their order: carry on, stop and 8 directions; 5 shrines; the spawn point and 4 attacks; and 8 skill
# slots, each with 4 targets.
CARRY_ON, WALKS, SPAWN_AND_ATTACKS, TARGETS = 0, 10, 5, 4

Share = Annotated[float, typer.Option(min=0, max=1)]


def mlp(inputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, WIDTH), nn.LayerNorm(WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())


def head(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, 0.01)
    nn.init.zeros_(layer.bias)
    return layer


def pick(rows: Tensor, columns: Tensor) -> Tensor:
    """`rows[:, columns]`, which is slower."""
    return rows.gather(1, columns.flatten().expand(len(rows), -1)).view(len(rows), *columns.shape)


class Rater(nn.Module):
    """One small network rates all things of a kind, so what it learns of one slot or shrine holds for the others."""

    def __init__(self, columns: NDArray[np.intp], outputs: int) -> None:
        super().__init__()
        self.columns = nn.Buffer(torch.tensor(columns))
        self.see, self.context = nn.Linear(columns.shape[1], THING_WIDTH), nn.Linear(WIDTH, THING_WIDTH)
        self.rate = head(THING_WIDTH, outputs)

    def forward(self, rows: Tensor, core: Tensor) -> Tensor:
        ratings: Tensor = self.rate((self.see(pick(rows, self.columns)) + self.context(core)[:, None]).relu())
        return ratings


class Actor(nn.Module):
    def __init__(self, observation: str, memory: bool) -> None:
        super().__init__()
        names, layout = hb_env.feature_names(observation), hb_env.feature_layout(observation)
        utilities = [[column for column in slot if "/target_" in names[column]] for slot in layout["slots"]]
        self.utilities = nn.Buffer(torch.tensor(utilities, dtype=torch.int64))  # "raw" has none.
        self.core, self.gru = mlp(len(names)), nn.GRUCell(WIDTH, WIDTH) if memory else None
        self.walks, self.others = head(WIDTH, WALKS), head(WIDTH, SPAWN_AND_ATTACKS)
        self.shrines, self.slots = Rater(layout["shrines"], 1), Rater(layout["slots"], TARGETS + 1)
        # Each order replaces the last, so an actor that orders at random finishes no cast and no walk.
        self.walks.bias.data[:] = -2.0
        self.walks.bias.data[CARRY_ON] = 2.5

    def forward(self, observations: Tensor, masks: Tensor, first: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """From (matches, steps, heroes, ...) to each action's log-probability, and the memory after the last step."""
        rows = observations.flatten(0, 2)
        core = self.core(rows)
        if self.gru is not None:
            memories = []
            for now, has_begun in zip(core.view(*masks.shape[:3], -1).unbind(1), first.unbind(1), strict=True):
                memory = self.gru(now.flatten(0, 1), (memory * ~has_begun[:, None, None]).flatten(0, 1)).view_as(now)
                memories.append(memory)
            core = core + torch.stack(memories, 1).view_as(core)
        skills, trust = self.slots(rows, core).split([TARGETS, 1], -1)
        if self.utilities.numel():  # Most utilities are small, and a logit has to move by several units.
            skills = skills + 10 * trust * pick(rows, self.utilities)
        parts = self.walks(core), 3 * self.shrines(rows, core), self.others(core), skills
        logits = torch.cat([part.flatten(1) for part in parts], 1).view(masks.shape).float()
        return (logits + (masks - 1) * 1e8).log_softmax(-1), memory


def draw(logits: Tensor) -> Tensor:
    """As `Categorical(logits=logits).sample()`, and several times faster."""
    odds = logits.softmax(-1).cumsum(-1)
    return (odds < (1 - torch.rand_like(odds[..., :1])) * odds[..., -1:]).sum(-1)


class Blundering:
    """An opponent with a `share` of its actions replaced by random ones."""

    def __init__(self, name: str, rng: np.random.Generator, share: float = 0.0) -> None:
        self.strong, self.random = hb_env.make_policy(name), hb_env.make_policy("shipped:random")
        self.rng, self.share = rng, share

    def act(self, battles: hb_env.Battles, team: int, heroes: Any = None) -> NDArray[np.int64]:
        strong, random = self.strong.act(battles, team, heroes), self.random.act(battles, team, heroes)
        return np.where(self.rng.random(strong.shape) < self.share, random, strong)


def train(
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the checkpoint and TensorBoard's log.")],
    task: str = "skirmish",
    seed: Annotated[int, typer.Option(min=0)] = 0,
    ippo: Annotated[bool, typer.Option(help="The critic reads the hero's observation, and not the state.")] = False,
    memory: Annotated[bool, typer.Option(help="The actor has a GRU.")] = False,
    teacher: Annotated[bool, typer.Option(help="Without one, the opponents blunder.")] = True,
    observation: Annotated[str | None, typer.Option(help="By default the task's.")] = None,
    samples: Annotated[int | None, typer.Option(min=1, help="By default the task's budget.")] = None,
    matches: Annotated[int, typer.Option(min=1)] = 128,
    steps: Annotated[int, typer.Option(min=2, help="Of each match, in a rollout.")] = 32,
    minibatches: Annotated[int, typer.Option(min=1, help="Each has whole matches of the rollout.")] = 16,
    epochs: Annotated[int, typer.Option(min=1)] = 1,
    learning_rate: Annotated[float, typer.Option(min=0, help="Adam's. It falls to 0.")] = 3e-3,
    gamma: Share = 0.97,
    gae_lambda: Share = 0.8,
    clip: Share = 0.2,
    value_weight: Annotated[float, typer.Option(min=0)] = 0.5,
    entropy_weight: Share = 0.002,
    bfloat16: Annotated[bool, typer.Option(help="Faster where there are instructions for it, else slow.")] = False,
    device: str = "cpu",
) -> None:
    """Train MAPPO or IPPO on a task's training side."""
    settings = {name: value for name, value in locals().items() if name not in ("out", "bfloat16", "device")}
    about = load_task(task)
    observation = observation or about.observation
    settings |= {"observation": observation, "task_version": about.version}
    batch = make_task(task, matches, observation=observation, reward="shaped")
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    precision = torch.bfloat16 if bfloat16 else torch.float32
    autocast = torch.autocast(torch.device(device).type, torch.bfloat16, enabled=bfloat16)

    # The networks, new or as they were saved.
    actor = Actor(observation, memory)
    critic = nn.Sequential(mlp(len(hb_env.feature_names(observation if ippo else "state"))), head(WIDTH, 1))
    networks = nn.ModuleDict({"actor": actor, "critic": critic}).to(device)
    optimiser = torch.optim.Adam(networks.parameters(), eps=1e-5, fused=True)
    saved: dict[str, Any] = {"version": VERSION, "settings": settings, "rollouts": 0, "cpu_s": 0.0}
    saved["blunders"] = 0.0 if teacher else MOST_BLUNDERS
    if (out / CHECKPOINT).exists():
        saved = torch.load(out / CHECKPOINT, "cpu", weights_only=True)
        if saved.get("version") != VERSION:
            raise hb_env.InputError(f"{out / CHECKPOINT}: is not a checkpoint of this file's version, {VERSION}")
        if changed := [name for name in settings if settings[name] != saved["settings"].get(name)]:
            raise hb_env.InputError(f"{out}: holds a run with another {', '.join(changed)}")
        actor.load_state_dict(saved["actor"])
        critic.load_state_dict(saved["critic"])
        optimiser.load_state_dict(saved["optimiser"])

    # The matches.
    rng, began_s = np.random.default_rng([seed, saved["rollouts"]]), time.process_time() - saved["cpu_s"]
    clumsy = [] if teacher else [Blundering(f"shipped:{name}", rng) for name in about.train.opponents]
    if clumsy:
        batch.set_opponent(clumsy)
    step = batch.reset(seed=int(rng.integers(2**32)))
    heroes, tutor = len(batch.heroes), hb_env.make_policy("shipped:utility")
    rollouts = max((samples or about.samples) // (matches * steps * heroes), 1)

    # A rollout is (matches, steps, heroes, ...). What the critic needs has one step more.
    with torch.device(device):
        observations = torch.zeros(matches, steps, *step.observations.shape[1:], dtype=precision)
        states = observations if ippo else torch.zeros(matches, steps, 1, step.state.shape[1], dtype=precision)
        masks = torch.zeros(matches, steps, *step.masks.shape[1:], dtype=torch.int8)
        actions, lessons = torch.zeros(2, matches, steps, heroes, 1, dtype=torch.int64)
        old_log_odds, rewards, advantages = torch.zeros(3, matches, steps, heroes, 1)
        first = torch.ones(matches, steps + 1, dtype=torch.bool)
        remembered = torch.zeros(matches, heroes, WIDTH)

    log = SummaryWriter(out, purge_step=saved["rollouts"] * rewards.numel() + 1)
    for rollout in track(range(saved["rollouts"], rollouts), f"{task}, seed {seed}"):
        progress, seen = rollout / rollouts, (rollout + 1) * rewards.numel()
        optimiser.param_groups[0]["lr"] = learning_rate * (1 - progress)
        imitation = max(1 - 2 * progress, 0) ** 2 if teacher else 0
        for opponent in clumsy:
            opponent.share = saved["blunders"]

        # Play.
        memory_before, first[:, 0], ended = remembered, first[:, steps], []
        with torch.no_grad(), autocast:
            for t in range(steps):
                observations[:, t], masks[:, t] = torch.as_tensor(step.observations), torch.as_tensor(step.masks)
                if not ippo:
                    states[:, t, 0] = torch.as_tensor(step.state)
                now = slice(t, t + 1)
                log_odds, remembered = actor(observations[:, now], masks[:, now], first[:, now], remembered)
                actions[:, now, :, 0] = draw(log_odds)
                old_log_odds[:, now] = log_odds.gather(-1, actions[:, now])
                if imitation:
                    lessons[:, t, :, 0] = torch.as_tensor(tutor.act(batch.battles, RED, range(heroes))[:, :heroes])
                step = batch.step(actions[:, t, :, 0].cpu().numpy())
                rewards[:, t, :, 0], first[:, t + 1] = torch.as_tensor(step.rewards), torch.as_tensor(step.terminated)
                ended.append(step.last.results)
            last = torch.as_tensor(step.observations if ippo else step.state[:, None], device=device)
            values = torch.cat([critic(states), critic(last[:, None])], 1).float()

        if clumsy:  # They blunder just so often that the learner stays a little behind them.
            share = saved["blunders"] - PACE * (rewards.mean().item() + BEHIND)
            saved["blunders"] = min(max(share, 0.0), MOST_BLUNDERS)

        # Estimate advantages. Only the rules end a match here, so nothing is bootstrapped past an end.
        later = torch.zeros_like(rewards[:, 0])
        for t in reversed(range(steps)):
            discount = gamma * ~first[:, t + 1, None, None]
            advantages[:, t] = later = rewards[:, t] + discount * (values[:, t + 1] + gae_lambda * later) - values[:, t]
        returns = advantages + values[:, :steps]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)

        # Learn.
        size = -(-matches // minibatches)
        for start in epochs * list(range(0, matches, size)):
            some = slice(start, start + size)
            with autocast:
                log_odds, _ = actor(observations[some], masks[some], first[some, :steps], memory_before[some])
                value_loss = (critic(states[some]) - returns[some]).square().mean()
            ratio = (log_odds.gather(-1, actions[some]) - old_log_odds[some]).exp()
            policy_loss = -torch.min(
                ratio * advantages[some], ratio.clamp(1 - clip, 1 + clip) * advantages[some]
            ).mean()
            entropy = -(log_odds.softmax(-1) * log_odds).sum(-1).mean()
            surprise = -(log_odds.gather(-1, lessons[some]) * masks[some].gather(-1, lessons[some])).mean()
            loss = policy_loss + value_weight * value_loss - entropy_weight * entropy + imitation * surprise
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(networks.parameters(), 0.5)
            optimiser.step()

        # Log, and save.
        figures = {"policy_loss": policy_loss, "value_loss": value_loss, "entropy": entropy}
        for name, figure in (figures | {"approx_kl": (ratio - 1 - ratio.log()).mean()}).items():
            log.add_scalar(f"train/{name}", figure.item(), seen)
        log.add_scalar("match/blunders", saved["blunders"], seen)
        for name in ("result", "points", "opponent_points", "kills", "deaths"):
            if (each := np.concatenate([results[name] for results in ended])).size:
                log.add_scalar(f"match/{name}", each.mean(), seen)
        if (rollout + 1) % SAVE_EVERY == 0 or rollout + 1 == rollouts:
            saved |= {"rollouts": rollout + 1, "samples": seen, "cpu_s": time.process_time() - began_s}
            saved |= {"actor": actor.state_dict(), "critic": critic.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(saved, out / "partial.pt")
            (out / "partial.pt").replace(out / CHECKPOINT)  # A kill leaves the old one or the new one, whole.
    log.close()


class Agent:
    """A trained actor, as `from_agent` takes it."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor

    @torch.no_grad()
    def act(self, observations: NDArray[np.float32], masks: NDArray[np.int8], first: NDArray[np.bool_]) -> Any:
        if first.all():  # a new batch, perhaps of another size
            self.memory = torch.zeros(*masks.shape[:2], WIDTH)
        one_step = [torch.as_tensor(each)[:, None] for each in (observations, masks, first)]
        log_odds, self.memory = self.actor(*one_step, self.memory)
        return draw(log_odds[:, 0]).numpy()


def load(folder: str) -> Any:
    """The policy in a run's folder, for `hb suite run` and `evaluate`."""
    saved = torch.load(Path(folder, CHECKPOINT), "cpu", weights_only=True)
    actor = Actor(saved["settings"]["observation"], saved["settings"]["memory"])
    actor.load_state_dict(saved["actor"])
    return from_agent(Agent(actor), saved["settings"]["observation"])


if __name__ == "__main__":
    try:
        typer.run(train)
    except (hb_env.InputError, OSError) as error:
        sys.exit(str(error))
