"""The sets of rules to compare: from --vary, from several --rules, or from a study file."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from simulator.errors import BadInput, unknown
from simulator.files import Place, path_of
from simulator.games.game import Game
from simulator.games.house_rules import HouseRules, house_rules, read_settings
from simulator.games.options import Layer, Options, plain_key
from simulator.games.probing import examine
from simulator.games.registry import find_game
from simulator.players.namesakes import told_apart
from simulator.spelling import plain, plain_signs
from simulator.studies.core import inputs
from simulator.studies.core.profile import balance_profile
from simulator.studies.core.setting import RuleChanges, several

MOST_VARIANTS, MOST_SEARCHED = 256, 20_000
LONGEST_LABEL = 200
AS_GIVEN = "as given"

Vary = Mapping[str, Iterable[object]] | Iterable[str] | str
Axes = dict[str, dict[str, object]]  # It holds each option's values, by their labels.
Named = list[tuple[str, list[Layer]]]  # Each variant's layers go above the house rules.


class Variant(NamedTuple):
    label: str
    options: Options


@dataclass
class StudyFile:
    game: str | None = None
    aims: list[str] = field(default_factory=list)
    rules: dict[str, object] = field(default_factory=dict)
    variants: dict[str, dict[str, object]] = field(default_factory=dict)
    path: Path | None = None


class Plan(NamedTuple):
    game: Game
    variants: list[Variant]  # The first is the baseline.
    axes: dict[str, list[str]]  # If they are a whole grid, this holds each option's values.
    aims: list[str]
    is_usual_space: bool = False  # A search was given no values to vary.


def changed_keys(options: Options, baseline: Options) -> list[str]:
    """List the options that differ, but none that only follows from another, as hand_size may."""
    written = options.model_fields_set | baseline.model_fields_set
    return [key for key, value in options if key in written and value != getattr(baseline, key)]


def changes_as_text(options: Options, baseline: Options) -> str:
    keys = changed_keys(options, baseline)
    return ", ".join(text for text in options.as_texts() if text.partition("=")[0] in keys)


def read_study(place: Place) -> StudyFile:
    path = path_of(place)
    parts = _by_plain_key(read_settings(path, "study"), path)
    kinds = {"game": str, "aims": list | str, "rules": dict, "variants": dict}
    for key, value in parts.items():
        if key not in kinds:
            raise BadInput(f"{path}: {unknown('part of a study:', key, kinds)}")
        if not isinstance(value, kinds[key]):
            raise BadInput(f"{path}: {key} cannot be {value!r}. See the manual's example.")
    variants = parts.get("variants", {})
    if not variants or not all(isinstance(each, dict) for each in variants.values()):
        raise BadInput(f'{path}: give each variant a heading, as in [variants."Half penalty"].')
    aims = [str(each) for each in several(parts.get("aims", []))]
    return StudyFile(parts.get("game"), aims, parts.get("rules", {}), variants, path)


def _by_plain_key(settings: Mapping[str, Any], path: Path | None) -> dict[str, Any]:
    keys = [plain_key(key) for key in settings]
    for key in (key for key in keys if keys.count(key) > 1):
        raise BadInput(f"{path}: {key} is set twice.")
    return dict(zip(keys, settings.values(), strict=True))


def plan(
    game: str | None,
    vary: Vary,
    study: Place | None,
    rules: HouseRules | Iterable[HouseRules] | None,
    rule: RuleChanges,
    search: bool = False,
) -> Plan:
    file = StudyFile() if study is None else read_study(study)
    houses = [] if rules is None else [rules] if isinstance(rules, Mapping) else several(rules)
    found, implied = find_game(game or file.game or "treason")
    if file.game and find_game(file.game)[0] is not found:
        raise BadInput(f"{file.path} is a study of {file.game}, not {found.name}.")
    if file.variants and len(houses) > 1:
        raise BadInput("Name the variants either in a study file or with several --rules.")
    if search and (file.variants or len(houses) > 1):
        raise BadInput("--search makes its own variants. Give it values with --vary, or none.")
    common = [implied, find_game(file.game or found.name)[1]]
    named: Named = [(label, _layers(x, file, found)) for label, x in file.variants.items()]
    if len(houses) > 1:
        if implied.settings:
            raise BadInput(
                f"With several --rules, write --game {found.name}, and name {game} as one."
            )
        named = [(_label(each, n), [house_rules(each, found)]) for n, each in enumerate(houses)]
    else:
        common += [house_rules(each, found) for each in houses]
    fixed, axes = Layer(inputs.rule_settings(rule)), _axes(vary)
    for key in sorted(axes.keys() & map(plain_key, fixed.settings)):
        raise BadInput(f"Rule {key} is both set with --rule and varied. Leave one out.")
    for label, own in file.variants.items():
        for key in sorted({*axes, *map(plain_key, fixed.settings)} & {*map(plain_key, own)}):
            raise BadInput(f"Rule {key} would be overridden in the variant {label}. Leave it out.")
    most = MOST_SEARCHED if search else MOST_VARIANTS
    if (count := max(len(named), 1) * math.prod(map(len, axes.values()))) > most:
        remedy = "" if search or named else f" With --search, it is {MOST_SEARCHED:,}."
        raise BadInput(f"That makes {count:,} variants. The limit is {most:,}.{remedy}")
    if is_usual_space := search and not axes:
        axes = _usual_space(found, common, fixed)
        variants = _usual_combinations(found, [*common, fixed], axes)
    elif search:
        variants = _searched(found, [*common, fixed], axes)
    elif named or axes:
        variants = _grid(found, common, named or [("", [])], fixed, axes)
    else:
        variants = _doubtful(found, [*common, fixed])
    if len(variants) < 2:
        raise BadInput("There is only one variant. Give two values, as in --vary penalty=all,half.")
    if len({each.label for each in variants}) < len(variants):
        raise BadInput("Two variants have one name. Rename a file, or use a study file.")
    grid = {} if named else {key: list(values) for key, values in axes.items()}
    return Plan(found, _with_rules_told_apart(variants), grid, file.aims, is_usual_space)


def _with_rules_told_apart(variants: list[Variant]) -> list[Variant]:
    """A report's settings know a designer's rule by its name, so no two may share one."""
    rules = list(dict.fromkeys(x for each in variants for x in each.options.own_rules.values()))
    names = dict(zip(rules, told_apart([(x.name, x.function) for x in rules]), strict=True))

    def renamed(options: Options) -> Options:
        own = {key: replace(rule, name=names[rule]) for key, rule in options.own_rules.items()}
        return options.model_copy(update=own)

    return [Variant(label, renamed(options)) for label, options in variants]


def _layers(own: dict[str, object], file: StudyFile, game: Game) -> list[Layer]:
    """Stack a variant's preset, then the rules for every variant, then its own."""
    presets, layers = [], []
    for settings in (file.rules, own):
        rest = _by_plain_key(settings, file.path)
        presets += [plain(rest.pop("preset"))] if "preset" in rest else []
        layers.append(Layer(rest, file.path))
    for name in (name for name in presets if name not in game.presets):
        raise BadInput(f"{file.path}: {unknown(f'{game.name} preset', name, game.presets)}")
    return [*(Layer(game.presets[name]) for name in presets[-1:]), *layers]


def _label(house: HouseRules, number: int) -> str:
    return f"rules {number + 1}" if isinstance(house, Mapping) else Path(house).stem


def _axes(vary: Vary) -> Axes:
    given = vary.items() if isinstance(vary, Mapping) else map(_listing, several(vary))
    axes: Axes = {}
    for written, values in given:
        if (key := plain_key(written)) in axes:
            raise BadInput(f"Rule {key} is varied twice. Give all its values at once.")
        if not (listed := several(values)):
            raise BadInput(f"Rule {key} is varied, but has no values.")
        labels = told_apart([(str(getattr(each, "__name__", each)), each) for each in listed])
        axes[key] = dict(zip(labels, listed, strict=True))
    return axes


def _listing(text: str) -> tuple[str, list[str]]:
    key, _, listing = str(text).partition("=")
    items = [item.strip() for item in listing.strip().strip("[]").split(",") if item.strip()]
    if not items or "=" in listing:
        raise BadInput(f"Cannot read --vary {text!r}. Write KEY=A,B,C, as in penalty=all,half,3.")
    if grouped := re.search(r"\d+,0\d\d\b", listing):
        raise BadInput(f"{grouped[0]} in --vary {text!r} would be two values. Leave out its comma.")
    return key, [value for item in items for value in _values(item)]


def _values(item: str) -> list[str]:
    if not (match := re.fullmatch(r"(-?\d{1,9})\s*\.\.\s*(-?\d{1,9})", plain_signs(item))):
        return [item]
    first, last = int(match[1]), int(match[2])
    if abs(last - first) >= MOST_VARIANTS:
        raise BadInput(f"The range {item} makes too many variants. The limit is {MOST_VARIANTS}.")
    step = 1 if last >= first else -1
    return [str(number) for number in range(first, last + step, step)]


def _combinations(axes: Axes) -> Iterator[tuple[dict[str, str], Layer]]:
    """Give the labels of each combination's values, with the layer that sets them."""
    for values in product(*axes.values()):
        labels = dict(zip(axes, values, strict=True))
        yield labels, Layer({key: axes[key][label] for key, label in labels.items()})


def _joined(labels: dict[str, str], name: str = "") -> str:
    label = ", ".join(filter(None, [name, *(f"{key}={x}" for key, x in labels.items())]))
    return " ".join(label.split())[:LONGEST_LABEL] or "unnamed"


def _variant(game: Game, label: str, *layers: Layer) -> Variant:
    try:
        options = game.options.read(*layers)
        examine(game, options)
    except BadInput as problem:
        raise BadInput(f"In the variant {label}: {problem}") from None
    return Variant(label, options)


def _grid(game: Game, common: list[Layer], named: Named, fixed: Layer, axes: Axes) -> list[Variant]:
    return [
        _variant(game, _joined(labels, name), *common, *layers, fixed, varied)
        for (name, layers), (labels, varied) in product(named, _combinations(axes))
    ]


def _searched(game: Game, common: list[Layer], axes: Axes) -> list[Variant]:
    """Leave out combinations that clash, but refuse a value that fits none, or a bad baseline."""
    variants, used = dict[Options, Variant](), set[tuple[str, str]]()
    problems: dict[tuple[str, str], BadInput] = {}
    for labels, varied in _combinations(axes):
        try:
            variant = _variant(game, _joined(labels), *common, varied)
        except BadInput as problem:
            if not variants:
                raise
            problems = dict.fromkeys(labels.items(), problem) | problems
        else:
            variants.setdefault(variant.options, variant)
            used.update(labels.items())
    for value in (value for value in problems if value not in used):
        raise problems[value]
    return list(variants.values())


def _usual_space(game: Game, common: list[Layer], fixed: Layer) -> Axes:
    """Give the game's own space, with the baseline's values first, but no option that is fixed."""
    baseline, kept = game.options.read(*common, fixed), set(map(plain_key, fixed.settings))
    return {
        key: {_as_typed(value): value for value in (getattr(baseline, key), *values)}
        for key, values in balance_profile(game).search_space.items()
        if key not in kept
    }


def _as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _usual_combinations(game: Game, common: list[Layer], axes: Axes) -> list[Variant]:
    """Label each combination that can be played by its changes alone."""
    variants = [_variant(game, AS_GIVEN, *common)]
    for labels, varied in islice(_combinations(axes), 1, None):
        changed = {key: x for key, x in labels.items() if x != next(iter(axes[key]))}
        with suppress(BadInput):
            variants.append(_variant(game, _joined(changed), *common, varied))
    return variants


def _doubtful(game: Game, common: list[Layer]) -> list[Variant]:
    """Try each of the game's alternative rules that can go with the rules as given."""
    variants = [Variant(AS_GIVEN, game.options.read(*common))]
    examine(game, variants[0].options)
    for key, values in balance_profile(game).alternatives.items():
        for value in values:
            with suppress(BadInput):
                options = game.options.read(*common, Layer({key: value}))
                if options != variants[0].options:
                    variants.append(Variant(f"{key}={value}", options))
    return variants
