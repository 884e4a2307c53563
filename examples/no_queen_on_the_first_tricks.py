"""A legal rule for Treason: queens must be kept until there is something to lose to them."""

import simulator


def keep_queens(view):
    """Nobody may play a treason card to the first three tricks, unless nothing else is legal."""
    return view.legal & ~view.treason if view.trick < 3 else view.legal


if __name__ == "__main__":
    for rule in None, keep_queens:
        result = simulator.run(strategy="kirby", rule={"legal_rule": rule}, n=20_000)
        share = result.tables["strategies"].win_share[0]
        print(f"{'With' if rule else 'Without'} the rule, kirby's win share is {share:.1%}.")
