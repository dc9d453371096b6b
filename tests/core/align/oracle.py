"""The rules of alignment, written the slow and obvious way."""

from polywer.align import Costs

# A cost is compared field by field: under unit costs, edits and then hits.
PRICES = {
    Costs.UNIT: {"C": (0, -1), "S": (1, 0), "D": (1, 0), "I": (1, 0)},
    Costs.SCLITE: {"C": (0, 0), "S": (4, 0), "D": (3, 0), "I": (3, 0)},
}


def best_path(reference, hypothesis, costs=Costs.UNIT, may_pair=lambda row, column: True):
    """Walking back from the end, ties go to pairing, then insertion, then deletion."""
    table = {(0, 0): ((0, 0), "", None)}
    for row in range(len(reference) + 1):
        for column in range(len(hypothesis) + 1):
            moves = []
            if row and column and may_pair(row - 1, column - 1):
                equal = reference[row - 1] == hypothesis[column - 1]
                moves.append(("C" if equal else "S", (row - 1, column - 1)))
            if column:
                moves.append(("I", (row, column - 1)))
            if row:
                moves.append(("D", (row - 1, column)))
            for step, source in moves:
                before, price = table[source][0], PRICES[costs][step]
                cost = (before[0] + price[0], before[1] + price[1])
                if (row, column) not in table or cost < table[row, column][0]:
                    table[row, column] = (cost, step, source)
    steps, cell = [], (len(reference), len(hypothesis))
    while cell:
        _, step, cell = table[cell]
        steps.append(step)
    return "".join(reversed(steps))


def price(path, costs=Costs.UNIT):
    return tuple(sum(PRICES[costs][step][field] for step in path) for field in (0, 1))


def tally(path):
    return tuple(path.count(step) for step in "CSDI")
