"""Par sheets, for people to read."""

import math

from kiosk.cli.columns import aligned
from kiosk.money import credits_phrase, credits_range, credits_text
from kiosk.odds.figures import StrategyChart
from kiosk.odds.par_sheet import ParSheet


def summary(sheets: list[ParSheet]) -> str:
    rows = [["Game", "Bet", "Return", "At other bets"]]
    for sheet in sheets:
        others = sorted({par.value for bets, par in sheet.by_bet if sheet.bet not in bets})
        ends = [others[0], others[-1]] if len(others) > 1 else others
        span = " to ".join(f"{value:,.4%}" for value in ends)
        rows.append([sheet.game.name, credits_text(sheet.bet), str(sheet.par), span or "the same"])
        rows += ([f"  {name}", "", value] for name, value in _extras(sheet))
    return _paragraphs(aligned(rows), _warnings(sheets))


def in_full(sheet: ParSheet, chart: StrategyChart | None) -> str:
    details = sheet.details
    by_bet = [[credits_range(bets), str(par)] for bets, par in sheet.by_bet]
    return _paragraphs(
        f"{sheet.game.title}, with best play at a bet of {credits_phrase(sheet.bet)}",
        aligned(
            [["Return", str(sheet.par)], *_extras(sheet), *_break_even(sheet), *details.figures]
        ),
        aligned(list(details.table)) if details.table else "",
        aligned([["Bet", "Return"], *by_bet]),
        _chart(chart) if chart else "",
        "\n".join(sheet.notes),
        _warnings([sheet]),
    )


def _extras(sheet: ParSheet) -> list[list[str]]:
    rows = [[f"Side bet {name}", f"{odds.value:,.4%}"] for name, odds in sheet.side_bets.items()]
    return (
        [["With its jackpots", f"{sheet.long_run:,.4%}"], *rows] if sheet.game.pool_rate() else rows
    )


def _break_even(sheet: ParSheet) -> list[list[str]]:
    if sheet.break_even is None:
        return []
    pools = {"Jackpot now": sheet.pool, "Break-even jackpot": math.ceil(sheet.break_even)}
    return [[name, credits_text(pool)] for name, pool in pools.items()]


def _chart(chart: StrategyChart) -> str:
    ups = next(iter(chart.plays.values()))
    rows = [[hand, *(play.ljust(2) for play in row.values())] for hand, row in chart.plays.items()]
    lines = aligned([[chart.corner, *(up.ljust(2) for up in ups)], *rows]).split("\n")
    return _paragraphs("\n".join(map(str.rstrip, lines)), chart.key)


def _warnings(sheets: list[ParSheet]) -> str:
    return "\n".join(f"warning: {caution}" for sheet in sheets for caution in sheet.cautions)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
