"""The board's first table: the best of each class in each domain."""

from collections.abc import Sequence

from wsdbench.declaration import CLASSES, SystemClass
from wsdbench.report.ranking import Ranking, tied_with_first
from wsdbench.report.records import Result
from wsdbench.report.table import Table, percent

NOTE = (
    "The highest F1 of each class, on test data only. Bold marks the highest in its row, and those "
    "that cannot be told from it. A missing rival beats one of the row's systems in another row, "
    "but has not been scored on this row's data."
)


def headline(rankings: Sequence[Ranking]) -> Table:
    chosen = _data_by_domain(rankings)
    orders = [ranking.ordered(part) for ranking, part in chosen.values()]
    rows, bold = list[list[str]](), set()
    for (domain, (ranking, part)), ordered in zip(chosen.items(), orders, strict=True):
        best: dict[SystemClass, Result] = {}
        for result in ordered:
            best.setdefault(result.system["class"], result)
        ties = tied_with_first([result.outcomes_on(part) for result in best.values()])
        leading = [kind for kind, is_tied in zip(best, ties, strict=True) if is_tied]
        bold |= {(len(rows), 2 + CLASSES.index(kind)) for kind in leading}
        cells = [_cell(best[kind], part) if kind in best else "" for kind in CLASSES]
        inventory = ranking.results[0].inventory
        alike = [order for order in orders if all(one.inventory == inventory for one in order)]
        missing = ", ".join(_missing_rivals(best, ordered, alike))
        rows.append([domain, f"{ranking.dataset['name']}: {part}", *cells, missing])
    header = ["Text", "Data", *(kind.capitalize() for kind in CLASSES), "Missing rivals"]
    return Table(header, rows, frozenset(bold))


def _data_by_domain(rankings: Sequence[Ranking]) -> dict[str, tuple[Ranking, str]]:
    """For each domain, the part of test data that most systems have answered."""
    chosen, sizes = {}, dict[str, tuple[int, float]]()
    for ranking in rankings:
        systems = sum(not result.system["changed"] for result in ranking.results)
        for name, part in ranking.dataset["parts"].items():
            size, domain = (systems, ranking.results[0].by_part[name]["instances"]), part["domain"]
            if domain and part["role"] == "test" and size > sizes.get(domain, (-1, 0)):
                chosen[domain], sizes[domain] = (ranking, name), size
    return chosen


def _cell(result: Result, part: str) -> str:
    source = "" if result.origin == "run" else ", re-scored"
    return f"{percent(result.by_part[part]['f1'])} {result.label}{source}"


def _missing_rivals(
    best: dict[SystemClass, Result], present: Sequence[Result], orders: Sequence[Sequence[Result]]
) -> list[str]:
    """The systems that are not `present`, and elsewhere rank above the `best` of their class."""
    names, rivals = {result.system["name"] for result in present}, []
    for ordered in orders:
        passed = set()
        for result in ordered:
            name, kind = result.system["name"], result.system["class"]
            if kind in best and name == best[kind].system["name"]:
                passed.add(kind)
            elif kind not in passed and name not in names:
                rivals.append(result.label)
    return list(dict.fromkeys(rivals))
