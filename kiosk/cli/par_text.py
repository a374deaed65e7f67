"""Par sheets, for people to read."""

from collections.abc import Mapping

from kiosk.cli.columns import aligned
from kiosk.games.blackjack.position import DOUBLE, HIT, SPLIT, STAY, SURRENDER
from kiosk.money import credits_phrase, credits_range, credits_text
from kiosk.odds.figures import PokerOdds
from kiosk.odds.par_sheet import ParSheet

Chart = Mapping[str, Mapping[str, str]]

_LETTERS = {HIT: "H", STAY: "S", DOUBLE: "D", SPLIT: "P", SURRENDER: "R"}
_KEY = (
    "H hit, S stay, D double, P split, R surrender; a small letter is the play where that is not\n"
    "on offer. A total's row is for its shortest hands; kiosk hint values any other."
)


def code(best: str, otherwise: str) -> str:
    return _LETTERS[best] + _LETTERS[otherwise].lower() * (best in (DOUBLE, SURRENDER))


def summary(sheets: list[ParSheet]) -> str:
    rows = [["Game", "Bet", "Return", "At other bets"]]
    for sheet in sheets:
        others = sorted({par.value for bets, par in sheet.by_bet if sheet.bet not in bets})
        ends = [others[0], others[-1]] if len(others) > 1 else others
        span = " to ".join(f"{value:,.4%}" for value in ends)
        rows.append([sheet.game.name, credits_text(sheet.bet), str(sheet.par), span or "the same"])
    return _paragraphs(aligned(rows), _warnings(sheets))


def in_full(sheet: ParSheet, chart: Chart) -> str:
    figures = [["Return", str(sheet.par)]]
    if poker := sheet.poker:
        figures += [["Hit rate", f"{poker.hit_rate:.4%}"], ["Variance", f"{poker.variance:,.4f}"]]
        if poker.round_variance != poker.variance:
            figures.append(["Round's variance", f"{poker.round_variance:,.4f}"])
    if run := sheet.run_of_calls:
        figures += [["Chance of a win", f"{run.win_chance:.4%}"], ["Prize", f"{run.prize:,} × bet"]]
    by_bet = [[credits_range(bets), str(par)] for bets, par in sheet.by_bet]
    return _paragraphs(
        f"{sheet.game.title}, with best play at a bet of {credits_phrase(sheet.bet)}",
        aligned(figures),
        _hands(poker, sheet.bet) if poker else "",
        aligned([["Bet", "Return"], *by_bet]),
        _chart(chart) if chart else "",
        "\n".join(sheet.notes),
        _warnings([sheet]),
    )


def _hands(poker: PokerOdds, bet: int) -> str:
    rows = [(row.hand.caption, row.pays, row.probability) for row in poker.hands]
    lines = [["Hand", "Pays", "Probability", "One in", "Return"]]
    for name, pays, chance in (*rows, ("Nothing", 0, 1 - poker.hit_rate)):
        one_in = f"{1 / chance:,.1f}" if chance else "never"
        share = f"{chance * pays / bet:,.4%}"
        lines.append([name, credits_text(pays), f"{chance:.10f}", one_in, share])
    return aligned(lines)


def _chart(chart: Chart) -> str:
    ups = next(iter(chart.values()))
    rows = [[hand, *(play.ljust(2) for play in row.values())] for hand, row in chart.items()]
    lines = aligned([["Dealer shows", *(up.ljust(2) for up in ups)], *rows]).split("\n")
    return _paragraphs("\n".join(map(str.rstrip, lines)), _KEY)


def _warnings(sheets: list[ParSheet]) -> str:
    return "\n".join(f"warning: {caution}" for sheet in sheets for caution in sheet.cautions)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
