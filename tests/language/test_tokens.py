import pytest

from voicebench.language.tokens import any_of, numbers_and_words, stem, tokenise, without_contractions


@pytest.mark.parametrize(
    ("keep", "tokens"),
    [
        ("", "it s 4 50 for mia li w12"),
        ("'", "it's 4 50 for mia li w12"),
        (".", "it s 4.50 for mia li w12"),
        ("_", "it s 4 50 for mia_li w12"),
    ],
)
def test_a_kept_mark_does_not_split_a_token(keep, tokens):
    assert tokenise("It’s $4.50 for mia_li.W12.", keep=keep) == tokens.split()


def test_a_number_is_parted_from_its_unit():
    assert numbers_and_words("2.5GB") == numbers_and_words("2.5 gb.") == ["2.5", "gb"]


def test_only_unambiguous_contractions_are_written_out():
    assert without_contractions("i'm sure we can't, it's not") == "i am sure we can not, it's not"


@pytest.mark.parametrize("forms", ["cancel cancelled canceling cancellation", "add added", "pay paid paying"])
def test_the_forms_of_a_verb_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(
    "pair", ["active activate", "reservations reserve", "approval approve", "settings set"]
)
def test_a_state_or_a_thing_is_not_taken_for_a_verb(pair):
    assert len(set(map(stem, pair.split()))) == 2


def test_joined_patterns_match_whole_words():
    assert any_of("no", r"data\w*").findall("no notes, @data or database") == ["no", "database"]
