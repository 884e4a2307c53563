"""Is it better to drop a queen at once, or to save it for a rival with tricks to lose?"""

import simulator
from simulator import built_in, strategy
from simulator.cards import highest, lowest

whist = built_in("treason", "whist")


def sniper_waiting_for(tricks):
    @strategy("treason")
    def sniper(view, victim: int = tricks):
        """Drop a queen on anyone with `victim` tricks. Otherwise keep it, and play whist."""
        queens = view.legal & view.treason & ~view.beaters
        others = view.legal & ~view.treason & ~view.beaters
        if queens and view.taker_tricks >= victim:
            return highest(queens)
        card = whist(view)
        return lowest(others) if card & queens and others else card

    return sniper


if __name__ == "__main__":
    for tricks in range(5):
        row = (
            simulator.run(strategy=sniper_waiting_for(tricks), against="whist")
            .tables["strategies"]
            .iloc[0]
        )
        print(
            f"Waiting for {tricks} tricks: a win share of {row.win_share:.1%} "
            f"({row.win_share_low:.1%} to {row.win_share_high:.1%})"
        )
