"""A link to a game gives its rounds and nothing else, and ends as any link does."""

import pytest

import lm
from lm.library import corpora, recovery, shares
from lm.ngrams import shannon
from lm.ui.state import visit


@pytest.fixture
def shared(ada):
    corpus = lm.Corpus.from_texts(["The quokka naps. " * 20])
    corpus_id, opponent = corpora.add(ada, corpus), shannon.prepare(lm.tokenize(corpus, "characters", "sentences"))
    game = shannon.Game(shannon.play_all(opponent, ["Un café", "a nap"]), "A model.")
    return corpus_id, game, shares.share_game(ada, game, corpus_id, "Notes")


def test_the_game_comes_back_whole_and_the_corpus_stays_shut(store, bob, shared):
    _, game, share = shared
    assert (shares.shared_game(store, share.token), share.passages) == (game, 2)
    assert recovery.problems(store, thorough=True) == []
    with pytest.raises(lm.InputError, match="not the corpus"):
        visit.load(bob, share)


@pytest.mark.parametrize("end", ["revoke", "delete", "erase"])
def test_it_is_listed_and_ends_with_its_owners_leave(store, ada, bob, shared, end):
    corpus_id, _, share = shared
    shares.revoke(bob, share.token)
    assert (shares.shares(ada), shares.shares(bob)) == ([share], [])
    if end == "revoke":
        shares.revoke(ada, share.token)
    else:
        (corpora.delete if end == "delete" else corpora.erase_past)(ada, corpus_id)
    with pytest.raises(lm.InputError, match="no longer works"):
        shares.shared_game(store, share.token)
