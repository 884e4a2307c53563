"""Reads a line of a log without the engine's help."""


def takers(line, leader, players):
    for first in range(0, len(line["plays"]), players):
        trick = line["plays"][first : first + players]
        rank = "23456789TJQKA".index
        best = max(trick, key=lambda x: (x[1] == line["trumps"], x[1] == trick[0][1], rank(x[0])))
        leader = (leader + trick.index(best)) % players
        yield leader, trick
