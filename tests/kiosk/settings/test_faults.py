"""Each mistake is named with its line, its key and the way out."""

import pytest

BYTE = '[[acceptor]]\nprotocol = "byte"\nport = "p"\n'
LINE = '[[acceptor]]\nprotocol = "line"\nport = "p"\n'
COIN = "coins = { 1 = 1 }\n"


@pytest.mark.parametrize(
    ("config", "place", "nearest"),
    [
        ("[cabnet]", "1: cabnet", "cabinet"),
        ("[cabinet]\natract_after = 5", "2: cabinet.atract_after", "attract_after"),
        ('[cabinet]\nspeed = "fsat"', "2: cabinet.speed", "fast"),
        ('[cabinet]\n\ngames = ["duces-wild"]', "3: cabinet.games", "deuces-wild"),
        ('[panel]\nbackend = "gpoi"', "2: panel.backend", "gpio"),
        ("[panel.buttons]\ndael = { pin = 5 }", "2: panel.buttons.dael", "deal"),
        ("[panel.buttons.deal]\npin = 5\nlmap = 9", "3: panel.buttons.deal.lmap", "lamp"),
        ("[screen]\nfour_color_deck = true", "2: screen.four_color_deck", "four_colour_deck"),
        ("[Sound]\n'Volum' = 5", "2: sound.Volum", "volume"),
        ('[keys]\ncashout = "x"', "2: keys.cashout", "cash_out"),
        ('[keys]\ndeal = "spacebar"', "2: keys.deal", "space"),
        ('[[acceptors]]\nprotocol = "byte"', "1: acceptors", "acceptor"),
        ('[[acceptor]]\nprotocol = "bytes"', "2: acceptor[1].protocol", "byte"),
        ('[[acceptor]]\nport = "p"\nprotocl = "byte"', "3: acceptor[1].protocl", "protocol"),
        (BYTE + COIN + 'frame = "check"', "5: acceptor[1].frame", "checked"),
        (BYTE + COIN + LINE + COIN + "buad = 9600", "9: acceptor[2].buad", "baud"),
        ('[acceptor]\nprotocol = "byte"\nparity = "evn"', "3: acceptor[1].parity", "even"),
        ("[games.bonus-pokr.pays]\nflush = 6", "1: games.bonus-pokr", "bonus-poker"),
        ("[games.bonus-poker.pays]\nflsh = 6", "2: games.bonus-poker.pays.flsh", "flush"),
        ('[games.bonus-poker]\nwild = "jocker"', "2: games.bonus-poker.wild", "joker"),
        ('[games.mine]\nkind = "videopoker"', "2: games.mine.kind", "video-poker"),
    ],
)
def test_a_misspelling_is_given_its_nearest_word(faults_of, config, place, nearest):
    [fault] = [fault for fault in faults_of(config) if fault.startswith(f"{place}: ")]
    assert f'did you mean "{nearest}"?' in fault


@pytest.mark.parametrize(
    ("config", "start"),
    [
        ("cabinet = 5", "1: cabinet: must be a table"),
        ('name = "Lucky"', "1: name: belongs under [cabinet]"),
        ("[screen]\nvolume = 5", "2: screen.volume: belongs under [sound]"),
        ("[cabinet]\nname = 7", "2: cabinet.name: must be some text in quotes, not 7"),
        ('[cabinet]\nname = "a\\nb"', "2: cabinet.name: must be one line"),
        (f'[cabinet]\nname = "{"x" * 81}"', "2: cabinet.name: is 81 characters long"),
        ("[cabinet]\ngames = []", "2: cabinet.games: lists no game"),
        ('[cabinet]\ngames = "bonus-poker"', "2: cabinet.games: must be a list"),
        (
            'cabinet.games = ["joker-poker", "Joker Poker"]',
            "1: cabinet.games: lists joker-poker tw",
        ),
        ("[cabinet]\nattract_after = 0", "2: cabinet.attract_after: must be a number from 0.1"),
        ('[cabinet]\ncredit_value = "25 cents"', "2: cabinet.credit_value: must be a number"),
        ("[screen]\nfullscreen = 1", "2: screen.fullscreen: must be true or false, not 1"),
        ('[screen]\nsize = "100x100"', '2: screen.size: must be a size such as "1280x720"'),
        ("[screen]\nblank_after = -1", "2: screen.blank_after: must be a number from 0"),
        ("[sound]\nvolume = 0.8", "2: sound.volume: must be a whole number from 0 to 100, not 0.8"),
        ("[sound]\nvolume = true", "2: sound.volume: must be a whole number"),
        ("[sound]\nvolume = 1\nVolume = 2", '3: sound.Volume: repeats "volume"'),
        ('[keys]\nhit = "x"\nstay = "X"', '3: keys.stay: "x" is already used by hit'),
        ("[panel.buttons]\ndeal = 6", "2: panel.buttons.deal: must be a table"),
        ("[panel.buttons]\ndeal = { lamp = 13 }", "2: panel.buttons.deal.pin: is missing"),
        ("[panel.buttons]\ndeal = { pin = 31 }", "2: panel.buttons.deal.pin: must be a BCM number"),
        (
            "[panel.buttons]\ndeal = { pin = 6, lamp = 2 }",
            "2: panel.buttons.deal.lamp: pin 2 has a fixed pull-up",
        ),
        (
            "[panel.buttons]\ndeal = { pin = 6, lamp = 6 }",
            "2: panel.buttons.deal.lamp: pin 6 is already used by deal.pin",
        ),
        (
            "[panel.buttons]\ndeal = { pin = 6, lamp = 13 }\nbet = { pin = 13 }",
            "3: panel.buttons.bet.pin: pin 13 is already used by deal.lamp",
        ),
        ('[[acceptor]]\nport = "p"\n' + COIN, "1: acceptor[1].protocol: is missing"),
        ('[[acceptor]]\nprotocol = "byte"\n' + COIN, "1: acceptor[1].port: is missing"),
        ("[cabinet]\ncoach = 'yes'", '2: cabinet.coach: unknown coach "yes"'),
        ("[screen]\nrotation = 45", "2: screen.rotation: must be 0, 90, 180 or 270, not 45"),
        ("[screen]\nmargin = 16", "2: screen.margin: must be a whole number from 0 to 15"),
        ("[panel.joystick]\nbet = -1", "2: panel.joystick.bet: must be a button's number"),
        ("[panel.joystick]\nbet = 'axis 1'", "2: panel.joystick.bet: must be a button's number"),
        (
            "[panel.joystick]\ndeal = 3\nbet = 'Button 3'",
            '3: panel.joystick.bet: "button 3" is already used by deal',
        ),
        (BYTE + "coins = { 255 = 1 }", "4: acceptor[1].coins.255: a coin's code must be"),
        (
            BYTE + "[acceptor.coins]\n1 = 1\n2 = 0",
            "6: acceptor[1].coins.2: must be a number from 0.01",
        ),
        (BYTE + "coins = { 5 = 1, 0x05 = 2 }", "4: acceptor[1].coins.0x05: is the same code"),
        (BYTE + COIN + LINE + COIN, "7: acceptor[2].port: is already used"),
        (LINE + "coins = { 0.50 = 2 }", "4: acceptor[1].coins.0: has a dot in its code"),
        (LINE + 'coins = { "" = 2 }', "4: acceptor[1].coins.: a coin's code must be some text"),
        (LINE + COIN + "pattern = '('", '5: acceptor[1].pattern: "(" is not a regular expression'),
        ('[games.mine]\nkind = "video-poker"', "1: games.mine.pays: is missing"),
        ("[games.bonus-poker.pays]\nflush = -1", "2: games.bonus-poker.pays.flush: must be a num"),
        ("[games.bonus-poker.pays]\nflush = [5]", "2: games.bonus-poker.pays.flush: must be one"),
    ],
)
def test_one_mistake_is_one_message(faults_of, config, start):
    [fault] = faults_of(config)
    assert fault.startswith(start)


def test_a_word_like_no_other_is_given_the_choices(faults_of):
    assert faults_of("[sound]\nxyzzy = 1") == [
        '2: sound.xyzzy: unknown key "xyzzy"; choose from volume, in_attract, card'
    ]


def test_a_pin_typed_in_place_of_its_hash_is_not_repeated(faults_of):
    (fault,) = faults_of("[service]\npin_hash = 4321")
    assert fault.endswith("delete the line and set the PIN again")
    assert "4321" not in fault


def test_a_flood_of_faults_is_cut_short(faults_of):
    faults = faults_of("\n".join(f"key{number} = 1" for number in range(1000)))
    assert faults[50:] == ["...and perhaps more"]


def test_a_message_cannot_act_on_the_terminal(faults_of):
    [fault] = faults_of(r'"\u001b[2J" = 1')
    assert fault.isprintable()


@pytest.mark.parametrize("name", ["eights-wild", "nines-or-better", "three-jokers"])
def test_another_game_is_not_taken_for_a_misspelling(faults_of, name):
    for toml in (f'[cabinet]\ngames = ["{name}"]', f"[games.{name}.pays]\nflush = 5"):
        [fault] = faults_of(toml)
        assert (name in fault, "did you mean" in fault) == (True, False)
