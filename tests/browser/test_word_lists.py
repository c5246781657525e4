"""A downloaded word list is of the whole of a named text."""

import io

import pandas as pd
from playwright.sync_api import expect

import lm
from tests.browser.driving import download, visit


def test_each_label_has_its_own_whole_word_list(page, server):
    plays, texts = lm.tokenize(lm.sample("shakespeare")), "corpus=shakespeare&texts=label:comedy&texts=label:romance"
    for address, title, share in (("coverage", "The word list for 80%", 0.8), ("zipf", "The word list", 1)):
        visit(page, f"{server.url}/{address}?{texts}")
        expect(page.locator(".answer")).to_contain_text("comedy is cut to a typical part")
        for label in ("comedy", "romance"):
            whole, link = lm.frequencies(plays.of_label(label)), f"{title} of all of {label}"
            table = pd.read_csv(io.BytesIO(download(page, link)), keep_default_na=False)
            assert table["Count"].tolist() == whole["count"].head(lm.coverage(whole).words_for(share)).tolist()
            assert table["Text"].str.contains(f"label {label}").all()
            assert page.get_by_role("link", name=link).get_attribute("download").endswith(f"{label}.csv")
