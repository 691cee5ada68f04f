"""Armour class. Tarry keeps it descending, as the posts do, and shows the ascending one too."""

_SUM = 19  # of one armour's two figures
USUAL_ARMOUR = {"None": 9, "Leather": 7, "Chain": 5, "Chain and shield": 4, "Plate": 3}


def other_scale(ac: int) -> int:
    """A descending AC as an ascending one, or the other way round."""
    return _SUM - ac


def both_scales(ac: int) -> str:
    """A descending AC as the old books print it: `5 [14]`."""
    return f"{ac} [{other_scale(ac)}]"
