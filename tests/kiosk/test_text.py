import ast
import doctest
import json
import re
from decimal import Decimal
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog, mofile

from kiosk import text
from kiosk.cabinet.inputs import BatchDoubtful, HopperRead
from kiosk.ledger.history import recent_events
from kiosk.money import Currency, credits_phrase
from kiosk.text import Language, Text, figure, joined, ngettext, pgettext, sentence, title_case, tr
from tests.rig import tamper

MARKERS = {"tr": slice(1), "ngettext": slice(2), "pgettext": slice(1, 2)}


@pytest.fixture(scope="module")
def polish():
    catalogue, compiled = Catalog("pl"), BytesIO()
    catalogue.add(("{n} credit", "{n} credits"), ("{n} kredyt", "{n} kredyty", "{n} kredytów"))
    catalogue.add("{amount} credits", "{amount} kredytu", context="with decimals")
    catalogue.add("Payout {number}, of {credits}: {reason}", "{reason} ({credits}, nr {number})")
    catalogue.add("it reset.", "zresetowany.")
    mofile.write_mo(compiled, catalogue)
    return Language("pl", GNUTranslations(BytesIO(compiled.getvalue())))


def test_its_example_runs():
    assert doctest.testmod(text) == (0, 1)


def test_a_language_has_its_own_plurals_and_decimals(polish):
    said = [polish.say(credits_phrase(amount)) for amount in (100, 200, 500, 2200, 150)]
    assert said == ["1 kredyt", "2 kredyty", "5 kredytów", "22 kredyty", "1,5 kredytu"]


def test_a_locale_has_its_own_figures_and_money():
    money = Currency("€", Decimal("0.25")).text(494_200)
    assert (money, figure(0.99544, ".2%")) == ("€1,235.50", "99.54%")
    assert (
        Language("de").say(joined(" / ", (money, figure(0.99544, ".2%"))))
        == "1.235,50\xa0€ / 99,54%"
    )


def test_capitals_follow_each_languages_custom():
    words = joined(" / ", (title_case("zwei Paare"), tr("Vierling").lower()))
    assert words == "Zwei Paare / vierling"
    assert Language("de_AT").say(words) == "zwei Paare / Vierling"
    assert Language("fr").say(words) == "zwei Paare / vierling"


def test_a_plain_string_is_never_translated_or_taken_for_a_template(polish):
    assert polish.say("it reset.") == "it reset."
    assert (
        polish.say(tr("Hello, {name}", name="{0.__class__} it reset."))
        == "Hello, {0.__class__} it reset."
    )


def test_every_form_survives_being_stored(polish):
    parts = (
        sentence(tr("it reset.")),
        pgettext("x", "A").lower(),
        credits_phrase(500).upper(),
        "",
        "own",
    )
    stored = Text(json.loads(json.dumps(joined(", ", parts).code)))
    assert (stored, polish.say(stored)) == (
        "It reset., a, 5 CREDITS, own",
        "Zresetowany., a, 5 KREDYTÓW, own",
    )
    assert ngettext("{n} card", "{n} cards", 1) == "1 card"


def test_the_state_and_the_log_keep_messages_for_any_later_language(make_cabinet, tmp_path, polish):
    cabinet = make_cabinet('[hopper]\nport = "bus"', data=tmp_path).insert(2).press("cash_out")
    cabinet.give(HopperRead(7, 0)).give(BatchDoubtful(1, tr("it reset."))).restart()
    assert polish.say(cabinet.state.held_payouts[0].reason) == "zresetowany."
    assert polish.say(recent_events(tmp_path, 1)[0].text) == "zresetowany. (2 kredyty, nr 1)"
    tamper(tmp_path, "UPDATE log SET message = replace(message, 'credits}', 'credit')")
    assert polish.say(recent_events(tmp_path, 1)[0].text) == "Payout 1, of 2 credits: it reset."


def test_every_message_can_be_extracted_and_is_given_its_values(pytestconfig):
    wrong, count = [], 0
    for path in (
        *pytestconfig.rootpath.glob("kiosk/**/*.py"),
        *pytestconfig.rootpath.glob("hardware/**/*.py"),
    ):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        named = (node for node in nodes if isinstance(node, ast.Name) and node.id in MARKERS)
        wrong += [f"{path}:{node.lineno}" for node in named if node not in called]  # in a partial
        for call in nodes:
            if isinstance(call, ast.Call) and (name := getattr(call.func, "id", "")) in MARKERS:
                count += 1
                messages = [getattr(part, "value", None) for part in call.args[MARKERS[name]]]
                given = {keyword.arg for keyword in call.keywords} | (
                    {"n"} if name == "ngettext" else set()
                )
                literal = all(isinstance(message, str) for message in messages)
                wanted = {
                    field
                    for message in messages
                    if literal
                    for field in re.findall("{(.*?)}", message)
                }
                if not literal or not wanted <= given <= {"n", *wanted}:
                    wrong.append(f"{path}:{call.lineno}")
    assert (wrong, count > 300) == ([], True)
