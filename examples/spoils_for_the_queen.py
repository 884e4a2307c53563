"""A trick rule for Treason: the tricks that a queen costs go to whoever played her."""

import simulator


def spoils(trick):
    """For three players. With two queens the first from the taker's left profits, and with only
    the taker's own queen nobody does."""
    own, left, right = trick.usual
    lost = max(trick.tricks[0] - own, 0)
    if trick.plays[1] & trick.treason:
        return own, left + lost, right
    if trick.plays[2] & trick.treason:
        return own, left, right + lost
    return own, left, right


if __name__ == "__main__":
    # These players know nothing of the rule. To judge it, have experts learn it:
    #   simulate balance --vary trick_rule=none,examples/spoils_for_the_queen.py:spoils
    for rule in None, spoils:
        result = simulator.run(against="whist", rule={"trick_rule": rule}, n=20_000)
        share = result.tables["strategies"].win_share[0]
        print(f"{'With' if rule else 'Without'} the rule, steady has {share:.1%} against whist.")
