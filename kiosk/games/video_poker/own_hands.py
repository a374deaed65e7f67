"""The hands that an owner defines under `own_hands`."""

import re
from itertools import islice

from msgspec.structs import replace

from kiosk.cards.card import RANK_LETTERS
from kiosk.cards.misspellings import name_meant
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.table import Result
from kiosk.errors import InputError, quoted, spelling
from kiosk.fields import Fields, flag, text, whole, wrong
from kiosk.games.video_poker.built_in_hands import BUILT_IN
from kiosk.games.video_poker.hand_meanings import meaning_of
from kiosk.games.video_poker.pay_hands import ANY_RANK, ANY_WILDS, OF_A_KIND, Form, PayHand
from kiosk.games.video_poker.presets import OWN_HANDS

MOST_OWN_HANDS = 40  # with the built-in ones, each has a bit of an int64 in the odds
LONGEST_TITLE = 40
_NAME = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_TITLE - 1}}}")
_TAKEN = (*BUILT_IN, Result.LOSE, "nothing")  # the state line and `par` use the last two
_RANK_OF = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()}
_RANK_OR_RUN = re.compile(r"([2-9tjqka])(?: ?[-–] ?([2-9tjqka]))?")


def read_own_hands(tables: Fields) -> dict[str, PayHand]:
    """Those that have no fault, by name."""
    hands, keys = {}, iter(tables)
    for key in islice(keys, MOST_OWN_HANDS):
        name = spelling(key)
        if name in _TAKEN:
            tables.fault(key, "is a built-in name; give your own hand another one")
        elif not _NAME.fullmatch(name):
            tables.fault(key, f"name a hand with up to {LONGEST_TITLE} letters, digits and hyphens")
        elif hand := _read_hand(tables, key):
            hands[name] = hand
    for key in islice(keys, 1):
        tables.fault(key, f"is one hand too many; a game has up to {MOST_OWN_HANDS} of its own")
    return hands


def own_definition(hand: PayHand) -> dict[str, object]:
    """The table that would be read as this hand."""
    keys = (
        ("hand", hand.form.value, hand.form is not Form.ANY),
        ("ranks", _ranks_text(hand.ranks), hand.ranks != ANY_RANK),
        ("kicker", _ranks_text(hand.kicker), hand.kicker),
        ("natural", True, hand.natural),
        ("wilds", hand.wilds[0], hand.wilds != ANY_WILDS),
        ("title", str(hand.caption), hand.caption != _caption_from(hand.key)),
    )
    return {key: value for key, value, needed in keys if needed}


def _read_hand(tables: Fields, key: str) -> PayHand | None:
    name, faults_before = spelling(key), len(tables.problems.faults)
    fields = tables.table(key)
    title = fields.get("title", text(LONGEST_TITLE), _caption_from(name))
    # A preset's title is a message to translate, and the owner's is not.
    preset = OWN_HANDS.get(name, {}).get("title")
    hand = PayHand(
        key=name,
        caption=preset if isinstance(preset, str) and preset == title else title,
        meaning="",
        form=fields.get("hand", _form, Form.ANY),
        ranks=fields.get("ranks", _ranks, ANY_RANK),
        kicker=fields.get("kicker", _ranks, frozenset[int]()),
        natural=fields.get("natural", flag, False),
        wilds=fields.get("wilds", _wilds, ANY_WILDS),
    )
    fields.finish()
    if len(tables.problems.faults) > faults_before or tables.problems.full:
        return None
    if cause := _contradiction(hand):
        tables.fault(key, cause)
        return None
    return replace(hand, meaning=meaning_of(hand))


def _contradiction(hand: PayHand) -> str | None:
    if hand.form is Form.ANY:
        if hand.ranks != ANY_RANK or hand.kicker or hand.natural:
            return 'needs a hand for its ranks, kicker or natural; add one such as hand = "pair"'
        if hand.wilds == ANY_WILDS:
            return 'needs hand or wilds; add one such as hand = "four-of-a-kind"'
    if hand.form is Form.FIVE and hand.kicker:
        return "can never be made: five of a kind leaves no card for a kicker. Remove kicker"
    if hand.form is Form.FIVE and (hand.natural or hand.wilds == range(1)):
        key = "natural" if hand.natural else "wilds"
        return f"can never be made: five of a kind needs a wild card. Remove {key}"
    if not hand.rank_lists:
        return "can never be made: a kicker is a card of another rank. Change kicker"
    return None


def _caption_from(name: str) -> str:
    return name.replace("-", " ").strip().capitalize()


def _form(value: object) -> Form:
    if isinstance(value, str):
        if spelling(value) in OF_A_KIND:
            return Form(spelling(value))
        if meant := name_meant(value, OF_A_KIND):
            raise InputError(f"unknown hand {quoted(value)}; did you mean {quoted(meant)}?")
    raise wrong(value, '"pair", "three-of-a-kind", "four-of-a-kind" or "five-of-a-kind"')


def _wilds(value: object) -> range:
    count = whole(0, HAND_SIZE)(value)
    return range(count, count + 1)


def _ranks(value: object) -> frozenset[int]:
    """From "J Q K", a run such as "2-4", a number, or a list of those."""
    ranks: set[int] = set()
    for item in value if isinstance(value, list) and value else [value]:
        is_a_rank = isinstance(item, int) and item in range(2, 11)
        written = str(item).lower().replace("10", "t") if is_a_rank or isinstance(item, str) else ""
        found = _RANK_OR_RUN.findall(written)
        runs = [range(_RANK_OF[low], _RANK_OF[high or low] + 1) for low, high in found]
        if not runs or not all(runs) or _RANK_OR_RUN.sub("", written).replace(",", "").strip():
            raise wrong(item, 'ranks from 2 to 10, J, Q, K and A, such as "J Q K" or "2-4"')
        ranks.update(*runs)
    return frozenset(ranks)


def _ranks_text(ranks: frozenset[int]) -> str:
    return " ".join(RANK_LETTERS[rank] for rank in sorted(ranks))
