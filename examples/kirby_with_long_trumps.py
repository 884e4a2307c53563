"""Does a Kirby suit a hand with many trumps, as the game's inventor says?

The seed is the same, so both players are dealt the very same hands.
"""

import simulator

if __name__ == "__main__":
    for holding in "queens=1+ trumps=0..2", "queens=1+ trumps=3..6", "queens=1+ trumps=7+":
        print(holding)
        for name in "steady", "kirby":
            result = simulator.run(strategy=name, holding=holding, n=30_000)
            row = result.tables["strategies"].iloc[0]
            low, high = row.win_share_low, row.win_share_high
            print(f"  {name:7}{row.win_share:.1%} ({low:.1%} to {high:.1%})")
