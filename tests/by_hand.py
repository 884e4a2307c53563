"""Plays one hand on the real engine, with a chosen deal."""

from simulator.compiler.program import Program, pause
from simulator.engine.queue import REMAINING, Queue
from simulator.games.options import Layer
from simulator.players.asking import Asker
from simulator.players.lineup import line_up
from simulator.players.player import player


def play_by_hand(game, strategy, rules, unit, **replacements):
    """The lane as it is at the end of the hand."""
    options, seated = game.options.read(Layer(rules)), player(strategy, game)
    lineup = line_up(seated, [seated], options.sides, game.team_size)
    queue = Queue(lineup.seatings)

    def stop(_):
        queue.progress[REMAINING] = 0

    hand = game.hand_steps(options, unit, 0, Asker(lineup), **replacements)
    program = Program(game.layout, [queue.refill(), *hand, pause(stop)], queue.progress)
    queue.load(range(1), program.block)
    program.run()
    return next(iter(program.block))
