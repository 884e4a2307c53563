from simulator import TreasonView, strategy
from simulator.cards import highest, lowest

@strategy("treason")
def steady(view: TreasonView) -> int:
    return lowest(view.legal)
