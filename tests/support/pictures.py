"""Pictures for tests to upload, and a client for the routes that take them."""

import io

from PIL import Image

RED, GREEN, BLUE = (200, 30, 30), (30, 200, 30), (30, 30, 200)


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour=RED, size=(40, 40), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def bands(*colours, side=40, tall=False):
    """A square of each colour, in a row or in a column."""
    image = Image.new("RGB", (side * len(colours), side))
    for at, colour in enumerate(colours):
        image.paste(colour, (side * at, 0, side * (at + 1), side))
    return image.transpose(Image.Transpose.TRANSPOSE) if tall else image


def opened(content):
    return Image.open(io.BytesIO(content))


def is_colour(content, colour, x=0.5, y=0.5):
    image = opened(content).convert("RGB")
    found = image.getpixel((int(image.width * x), int(image.height * y)))
    return max(abs(a - b) for a, b in zip(found, colour, strict=True)) < 16


def portrait_of(name):
    return f"/encounters/{{encounter}}/combatants/{name}/portrait"


def upload(table, path, content=None, token=None, **query):
    """Gives the picture's id."""
    reply = table.request("PUT", path, token, content=content or plain(), params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()["id"]


def fetch(table, picture, token=None, **query):
    return table.request("GET", f"/tables/{{table}}/pictures/{picture}", token, params=query)


def portraits(table, token=None, **query):
    """By name, the combatants that have a picture in this token's view."""
    rows = table.view(token, **query)["combatants"]
    return {row["name"]: row["portrait"] for row in rows if row["portrait"]}
