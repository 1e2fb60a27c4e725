"""Says how to make one text from another's lines. `difflib` finds shorter patches, but can take quadratic time."""

Patch = list[str | list[int]]


def patch(old: str, new: str) -> Patch:
    """The new lines in order: each is given as it is, or within a run of the old ones, as `[first, count]`."""
    old_lines = old.split("\n")
    places = {line: place for place, line in reversed(list(enumerate(old_lines)))}
    steps: Patch = []
    following = len(old_lines)
    for line in new.split("\n"):
        run = steps[-1] if steps else ""
        if isinstance(run, list) and following < len(old_lines) and old_lines[following] == line:
            run[1] += 1
            following += 1
        elif line in places:
            steps.append([places[line], 1])
            following = places[line] + 1
        else:
            steps.append(line)
    return steps
