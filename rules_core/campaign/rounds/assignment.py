"""Solves the assignment problem by shortest augmenting paths (the Hungarian method).

The general matching in `matching` would need an edge for every game and table. Here a row whose cheapest column is
free costs one pass, and most rows are like that.
"""

from collections.abc import Sequence


def cheapest_columns(costs: Sequence[Sequence[int]]) -> list[int]:
    """A different column for each row, at the least total cost. Of equal choices, earlier rows get earlier columns."""
    width = len(costs[0]) if costs else 0
    prices, holders, chosen = [0] * width, dict[int, int](), [0] * len(costs)
    for newcomer, own_costs in enumerate(costs):
        distance = {column: own_costs[column] - prices[column] for column in range(width)}
        reached_from, passed = [newcomer] * width, dict[int, int]()
        while True:
            least = min(distance.values())
            nearest = [column for column, far in distance.items() if far == least]
            column = next((each for each in nearest if each not in holders), nearest[0])
            if column not in holders:
                break
            passed[column], row = distance.pop(column), holders[column]
            so_far = least - costs[row][column] + prices[column]
            for other, far in distance.items():
                if (through_row := so_far + costs[row][other] - prices[other]) < far:
                    distance[other], reached_from[other] = through_row, row
        for each, far in passed.items():
            prices[each] += far - least
        while (row := reached_from[column]) != newcomer:
            holders[column], chosen[row], column = row, column, chosen[row]
        holders[column], chosen[newcomer] = newcomer, column
    return chosen
