"""Start the dashboard from the command line."""

import os
from urllib.parse import urlsplit

from streamlit.web import cli

from lm.errors import InputError
from lm.paths import APP_DIR
from lm.ui.server import deployment


def launch(
    host: str,
    port: int | None,
    open_browser: bool,
    public_url: str | None,
    quota: float | None,
    total_quota: float | None,
) -> None:
    if public_url and (urlsplit(public_url).scheme not in ("http", "https") or urlsplit(public_url).path.strip("/")):
        raise InputError("The public address is a scheme and a host, such as https://texts.example.org.")
    settings = {
        deployment.PUBLIC_URL: public_url,
        deployment.QUOTA: quota,
        deployment.TOTAL_QUOTA: total_quota,
        deployment.OPEN_BROWSER: open_browser or None,
    }
    os.environ.update({name: str(value) for name, value in settings.items() if value is not None})
    cli.main(
        ["run", str(APP_DIR / "dashboard.py"), f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    )
