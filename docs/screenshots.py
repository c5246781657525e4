"""Take the README's screenshot: make screenshots."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import Server, launch, visit

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1280, "height": 900})
        visit(page, f"{server.url}/predictions")
        page.screenshot(path=Path(__file__).with_name("predictions.png"))
