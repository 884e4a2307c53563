"""What a study of Treason's tactics tries: the Kirby and the Retter, against three fields."""

from simulator.catalog.treason import claims, expert_advice
from simulator.catalog.treason.claims import HOLDING, SHEDDING
from simulator.players.loading import built_in
from simulator.players.player import Player
from simulator.studies.core.profile import TacticsProfile
from simulator.studies.core.setting import Setting
from simulator.studies.tactics.design import Design, Sweep

RISKS = 0, 1, 2, 4, 8
PHRASES = {
    "kirby": "a Kirby",
    "retter": "a Retter",
    SHEDDING: "players who shed their queens early",
    HOLDING: "players who hold their queens back",
}
GLOSSARY = {
    "Shedders, holders": "Opponents like the base, but who play a Kirby for the first third of the "
    "hand, or who keep their queens for the first two thirds if they can.",
}


def _fields(setting: Setting, base: Player) -> dict[str, Player]:
    (kirby,), size = setting.players("kirby"), setting.options.pack.hand_size
    early, late = (max(round(size * part), 1) for part in (1 / 3, 2 / 3))
    holders = kirby.on(base, until=late, forbids=True, arguments=(size,))
    return {SHEDDING: kirby.on(base, until=early), HOLDING: holders}


def _sweeps(design: Design) -> list[Sweep]:
    kirby = built_in(design.setting.game)["kirby"]
    cases = [
        (risk, design.trial(tactic, design.bases[0], arguments=(risk,)))
        for tactic in design.tactics
        if tactic.chains["play"][0].function is kirby
        for risk in RISKS
        if risk < tactic.chains["play"][0].until
    ]
    return [Sweep("risk", "Tricks that a Kirby risks", "when it risks {} tricks", cases)]


TACTICS = TacticsProfile(
    tactics=claims.TACTICS,
    bases=("steady", "expert", "whist"),
    fields=_fields,
    sweeps=_sweeps,
    extras=(expert_advice.arrange, claims.arrange),
    names=(*expert_advice.NAMES, *claims.NAMES, "by_risk"),
    phrases=PHRASES,
    glossary=GLOSSARY,
)
