from simulator.cards import JACKS


def jacks_cost_one(trick):
    held = trick.usual
    return (max(held[0] - 2, 0),) + held[1:] if trick.cards & JACKS else held  # noqa: RUF005
