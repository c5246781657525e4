"""Likeness."""


def panel(view: str) -> None:
    pass
