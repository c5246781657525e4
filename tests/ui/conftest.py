import pytest


@pytest.fixture(autouse=True)
def no_search_for_plugins(monkeypatch):
    """Each AppTest would read every installed package's metadata, which takes longer than the page."""
    monkeypatch.setattr("streamlit.components.v2.manifest_scanner.scan_component_manifests", lambda *_, **__: [])
