"""Pictures on notes and cards."""

import base64
import io
import re
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

import tarry
from tests.support.devices import merge
from tests.support.game import BRANN

GPS, ORIENTATION = 0x8825, 0x0112


def photo(name="photo.jpg", colour="red", size=(4000, 3000)):
    """As a phone held upright saves one: on its side, with where it was taken."""
    picture, exif = Image.new("RGB", size, "blue"), Image.Exif()
    picture.paste(colour, (0, 0, size[0] // 2, size[1]))
    exif[ORIENTATION] = 6
    exif.get_ifd(GPS).update({1: "N", 2: (51.0, 30.0, 0.0), 0x1C: b"Secretplace"})
    picture.save(name, exif=exif, xmp=b"<x>Secretplace</x>", comment="Secretplace")
    return name


def saved(game, which, seat=""):
    return base64.b64decode(game(f"{seat} picture {which}")["base64"])


def test_a_phones_photo_goes_in_upright_and_with_no_location(game):
    game("note Mill --image", photo())
    picture = Image.open(io.BytesIO(saved(game, 1)))
    assert picture.size == (1200, 1600) and picture.getpixel((600, 10))[0] > 200
    assert not picture.getexif() and b"Secretplace" not in game.bytes()


def test_a_map_with_few_colours_or_transparency_stays_a_png(game):
    Image.new("RGBA", (40, 40), (0, 0, 0, 0)).save("map.png")
    game("place Fen --image map.png")
    assert game("picture Fen -o out.png")["type"] == "image/png"
    assert Image.open("out.png").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("name", ["html", "markdown"])
def test_it_is_in_the_story(game, name):
    game.play(f"note --image {photo()}", f"npc Marrow --image {photo('face.jpg', 'green')}")
    found = re.findall(
        r"data:image/jpeg;base64,([\w+/=]+)", game.text(f"export --story --format {name}")
    )
    assert list(map(base64.b64decode, found)) == [saved(game, 1), saved(game, "Marrow")]


def test_an_obsidian_vault_has_it_as_a_file(game):
    game.play(f"note Mill --image {photo()}", "export --format obsidian -o vault")
    (file,) = Path("vault/Pictures").iterdir()
    assert f"![[{file.name}]]" in Path("vault/Sessions/Session 1.md").read_text()


@pytest.mark.parametrize(
    "lines",
    [
        ["note Lair --hidden --image {}"],
        ["npc Spy --hidden --image {}"],
        ["note Lair --image {}", "undo"],
        ["note Lair --image {}", "note --amend 1 --no-image"],
    ],
)
def test_one_that_is_hidden_or_taken_back_is_in_no_players_copy(game, lines):
    fact = game(lines[0].format(photo(size=(40, 30))))["events"][0]["fact"]
    game.play(*lines[1:], "note Rain")
    data = base64.b64encode(saved(game, fact["image"])).decode()
    for line in ("--format jsonl", "--format jsonl --seat players", "--all --format html"):
        assert data not in game.text(f"export {line}")
    assert data in game.text("export --format jsonl --with-hidden")
    game.refused(f"--seat players picture {fact['image']}", code="not_found")


def test_it_travels_with_its_entry(game, new_game):
    game("note Rain")
    (copy := new_game())("import", game.path)
    game.play(
        f"note Lair --hidden --image {photo()}", "reveal 2", "export --seat players -o p.jsonl"
    )
    copy("note Snow")
    merge(copy, game)
    (player := new_game())("import p.jsonl")
    game("backup", (spare := new_game()).path)
    image = game("post")["pictures"][0]
    assert len({saved(one, image) for one in (game, copy, player, spare)}) == 1


def test_an_amendment_keeps_the_picture(game):
    game.play(f"note Mil --image {photo(size=(40, 30))}", "note --amend 1 Mill")
    assert saved(game, 1, "--seat players")


def test_an_altered_picture_fails_verify(game):
    game("note Mill --image", photo(size=(40, 30)))
    game.sql(
        "UPDATE pictures SET data = ?", Path(photo(colour="green", size=(40, 30))).read_bytes()
    )
    assert game.problems()[0]["check"] == "picture"


def vast():
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 9_000, 9_000, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", b"")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: b"<svg onload='x'/>", "not_a_picture"),
        (lambda: b"", "not_a_picture"),
        (lambda: Path(photo()).read_bytes()[:5000], "not_a_picture"),
        (lambda: bytes(30_000_001), "limit"),
        (vast, "limit"),
    ],
)
def test_what_is_no_picture_or_is_too_big_is_refused(game, content, code):
    Path("x.jpg").write_bytes(content())
    game.refused("note Mill --image x.jpg", code=code)


def test_a_program_or_a_player_sends_the_bytes_and_names_no_file(game):
    game.play(BRANN, "seat Ann --pc Brann")
    name, ann = photo(size=(40, 30)), tarry.open(game.path, seat="Ann")
    assert ann.step("note", "Me", image=Path(name).read_bytes())["events"][0]["fact"]["image"]
    for journal in (ann, tarry.open(game.path)):
        with pytest.raises(tarry.Refusal):
            journal.step("note", "Me", image=name)


def test_a_post_suggests_the_suffix_that_its_picture_has(game):
    Image.new("RGBA", (9, 9)).save("map.png")
    assert "-o picture-1.png" in game.run("note Map --image map.png --post")[2]
    assert game("note --image map.png")["events"][0]["text"] == "Note, with a picture."


def test_an_avif_with_its_pixels_spoiled_is_refused(game):
    Image.radial_gradient("L").convert("RGB").save(whole := io.BytesIO(), "AVIF")
    data = whole.getvalue()
    start = data.index(b"mdat") + 4
    Path("spoilt.avif").write_bytes(data[:start] + b"\xff" * (len(data) - start))
    game.refused("note --image spoilt.avif", code="not_a_picture")
