"""A hand rule for Troika: declarers who fall far short of their bid lose twice as much."""

import simulator


def doubled(hand):
    """A contract that fails by 3 or more costs double."""
    declarers, defenders = hand.usual
    return 2 * declarers if hand.points[0] <= hand.contract - 3 else declarers, defenders


if __name__ == "__main__":
    for rule in None, doubled:
        result = simulator.run("troika", "bold", rule={"hand_rule": rule}, n=5000)
        share = result.tables["strategies"].win_share[0]
        print(f"{'With' if rule else 'Without'} the rule, bold wins {share:.1%} of matches.")
