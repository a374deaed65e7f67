"""The values of `wild`, and what the help says of each."""

from kiosk.cards.card import DEUCE, RANKS
from kiosk.cards.misspellings import name_meant
from kiosk.cards.poker import RANK_NAMES, Wild
from kiosk.errors import InputError, quoted, spelling
from kiosk.fields import wrong
from kiosk.text import tr

# Stored rounds hold these names, so they never follow the wording on screen.
_RANK_WORDS = (
    *("deuces", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"),
    *("jacks", "queens", "kings", "aces"),
)
WILD_NAMES = {Wild.NONE: "none", Wild.JOKER: "joker", Wild(jokers=2): "two-jokers"} | {
    Wild(rank, jokers): word + ending
    for jokers, ending in enumerate(("", "-and-joker"))
    for rank, word in zip(RANKS, _RANK_WORDS, strict=True)
}
_BY_NAME = {name: wild for wild, name in WILD_NAMES.items()}
_JOKER_RULES = (
    (),
    (tr("The joker is wild: it counts as whichever card pays you most."),),
    (tr("Both jokers are wild: each counts as whichever card pays you most."),),
)


def read_wild(value: object) -> Wild:
    if not isinstance(value, str):
        raise wrong(value, 'a name in quotes, such as "sevens"')
    if wild := _BY_NAME.get(spelling(value).replace("twos", "deuces")):
        return wild
    advice = (
        'choose "none", "joker", "two-jokers", one rank such as "sevens",'
        ' or one rank and a joker such as "deuces-and-joker"'
    )
    if meant := name_meant(value, _BY_NAME):
        advice = f"did you mean {quoted(meant)}?"
    raise InputError(f"unknown wild card {quoted(value)}; {advice}")


def wild_rules(wild: Wild) -> tuple[str, ...]:
    if not wild.rank:
        return _JOKER_RULES[wild.jokers]
    ranks = tr("2s") if wild.rank == DEUCE else RANK_NAMES[wild.rank - DEUCE][1]
    rule = tr(
        "All four {ranks} are wild: each counts as whichever card pays you most.", ranks=ranks
    )
    return rule, *_JOKER_RULES[wild.jokers]
