"""Copies of one journal."""


def merge(taker, giver, *flags):
    """And bring the result back."""
    done = taker("import --merge", giver.path, *flags)
    giver("import", taker.path)
    assert giver("receipt") == taker("receipt") and giver("verify")["ok"]
    return done
