"""A scenario of play: coins and bills, every game, a jackpot, and each way of cashing out."""

from benchmarks.bad_disk.cabinet import SETTINGS, Cabinet, Steps
from benchmarks.jackpot_table import JACKPOT
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import ClearPay, OpenGame, ServiceCredit, SetHands, SetSideBet, Stack
from kiosk.cabinet.state import Mode
from kiosk.cards.card import parse_cards
from kiosk.money import CREDIT

SHORT_PAY_COINS = 4
MOST_STEPS = 60  # of one round or payout, so that a cabinet that has stopped ends the scenario
POLL_SECONDS = 0.3


def whole(cabinet: Cabinet) -> Steps:
    yield from switch_on(cabinet)
    yield from cctalk_coins(cabinet)
    yield from bill(cabinet)
    yield from cabinet.insert_byte_coin()
    yield from bill(cabinet)
    doubled = False
    yield from cabinet.give(ServiceCredit(200 * CREDIT))
    for game in SETTINGS.setup.games.values():
        yield from cabinet.give(OpenGame(game.name))
        for name in game.side_bet_sizes():
            yield from cabinet.give(SetSideBet(name, CREDIT))
        yield from one_round(cabinet)
        labels = [key.label for key in cabinet.view.keys if key.lit]
        if "Double up" in labels and not doubled:
            doubled = True
            yield from cabinet.press(Button.HOLD5)
            yield from finish_round(cabinet)
    yield from cabinet.give(OpenGame(JACKPOT))
    yield from cabinet.give(SetHands(100))
    yield from one_round(cabinet)
    yield from shared_jackpot(cabinet)
    cabinet.bus.hopper.refill(SHORT_PAY_COINS)
    yield from cash_out(cabinet)  # the attendant pays the rest
    yield from cabinet.give(ClearPay(1))
    yield from ending(cabinet)


def ending(cabinet: Cabinet) -> Steps:
    """It leaves a round open, and credits on the machine."""
    cabinet.bus.hopper.refill(1000)
    yield from wait_for_the_hopper(cabinet)
    yield from finish_round(cabinet)
    yield from cctalk_coins(cabinet)
    yield from cash_out(cabinet)
    yield from cabinet.insert_byte_coin()
    yield from cabinet.give(OpenGame("jacks-or-better"))
    yield from cabinet.press(Button.DEAL)
    yield from cabinet.press(Button.HOLD2)


def switch_on(cabinet: Cabinet) -> Steps:
    for _ in range(3):
        yield from cabinet.wait(2 * POLL_SECONDS)


def cctalk_coins(cabinet: Cabinet) -> Steps:
    """Two within one poll."""
    yield from cabinet.wait(POLL_SECONDS)
    cabinet.bus.coins.insert(1)
    cabinet.bus.coins.insert(1)
    yield from cabinet.wait(2 * POLL_SECONDS)


def bill(cabinet: Cabinet) -> Steps:
    cabinet.bus.bills.insert(1)
    yield from cabinet.wait(5 * POLL_SECONDS)


def one_round(cabinet: Cabinet) -> Steps:
    yield from cabinet.press(Button.DEAL)
    yield from finish_round(cabinet)


def shared_jackpot(cabinet: Cabinet) -> Steps:
    yield from cabinet.give(SetHands(3))
    yield from cabinet.give(Stack(parse_cards("Js Jd 2c 7h 9s")))
    for button in (Button.MAX_BET, *HOLDS, Button.DRAW):
        yield from cabinet.press(button)


def finish_round(cabinet: Cabinet) -> Steps:
    for _ in range(MOST_STEPS):
        view = cabinet.view
        if not view.in_round or not view.lit:
            return
        quickest = (Button.DEAL, Button.STAY, *reversed(HOLDS))
        yield from cabinet.press(next(button for button in quickest if button in view.lit))


def cash_out(cabinet: Cabinet) -> Steps:
    if cabinet.view.mode is Mode.ATTRACT:
        yield from cabinet.press(Button.DEAL)
    yield from cabinet.press(Button.CASH_OUT)
    yield from wait_for_the_hopper(cabinet)


def wait_for_the_hopper(cabinet: Cabinet) -> Steps:
    for _ in range(MOST_STEPS):
        receipt = cabinet.view.receipt
        if not receipt or receipt.title != "Paying Out":
            return
        yield from cabinet.wait(POLL_SECONDS)
