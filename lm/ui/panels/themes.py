"""Themes."""


def panel() -> None:
    pass
