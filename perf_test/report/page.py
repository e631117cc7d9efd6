"""Turns one execution space's results into a page and its chart."""
import re
from statistics import geometric_mean

import chart
from contents import SUMMARIES, TABLES
from results import BANDWIDTH, LIBRARIES


def markdown(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(line) + " |\n" for line in lines)


def shown(figure, against):
    if against == BANDWIDTH:
        return f"{figure:.0f}%"
    return f"{figure:.0f}×" if figure >= 10 else f"{figure:.2f}×"


def duration(nanoseconds):
    scale, unit = next(((s, u) for s, u in ((1e9, "s"), (1e6, "ms"), (1e3, "µs")) if nanoseconds >= s * 0.9995),
                       (1, "ns"))
    return f"{nanoseconds / scale:.3g} {unit}"


def summarize(space, problems):
    rows, bars = [], []
    for label, pattern, against, target in SUMMARIES[space]:
        figures = sorted((problem.figure(against), problem.name) for problem in problems
                         if re.fullmatch(pattern, problem.name) and problem.figure(against))
        if not figures:
            continue
        (lowest, where), mean = figures[0], geometric_mean(figure for figure, _ in figures)
        rows.append([label, target, shown(mean, against), shown(lowest, against), f"`{where}`"])
        if against != BANDWIDTH:
            bars.append((label, lowest, mean, figures[-1][0]))
    return markdown(["Case and peer", "Target", "Mean", "Lowest", "Lowest at"], rows), chart.draw(bars)


def cell(problem, table, compared):
    def with_count(text, time):
        return f"{text} ({time.count})" if table.shows_counts else text

    parts = [with_count(duration(problem.ours().nanoseconds), problem.ours())]
    for against in compared:
        figure = problem.figure(against)
        parts.append("–" if figure is None else with_count(shown(figure, against), problem.fastest(against)))
    return ", ".join(parts)


def describe(against):
    if against == BANDWIDTH:
        return "share of copy bandwidth"
    return "the fastest peer" if against == LIBRARIES else " or ".join(against)


def tabulate(table, problems):
    rows = {}
    for problem in problems:
        if match := re.fullmatch(table.pattern, problem.name):
            row, column = match.groups() if table.by_rows else reversed(match.groups())
            rows.setdefault(row, {})[column] = problem
    chosen = [problem for row in rows.values() for problem in row.values()]
    compared = [against for against in table.against if any(p.figure(against) for p in chosen)]
    if not chosen or (table.title == "Math in cache" and not compared):
        return ""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    body = [[name, *(cell(row[c], table, compared) if c in row else "" for c in columns)]
            for name, row in rows.items()]
    legend = ", ".join(["Time", *map(describe, compared)])
    return f"\n## {table.title}\n\n{legend}.\n\n" + markdown(["", *columns], body)


def write(path, space, conditions, problems):
    summary, drawing = summarize(space, problems)
    path.with_suffix(".svg").write_text(drawing)
    path.write_text(
        f"# Measured speed: {space}\n\nWritten by the `report` target. [Performance](../performance.md) "
        f"gives the method and the causes of losses.\n\n{conditions}\n\n![Ratios]({path.stem}.svg)\n\n"
        + summary + "".join(tabulate(table, problems) for table in TABLES))
