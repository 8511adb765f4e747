import argparse
import json
import pickle
from dataclasses import replace

import pytest

from onoma.apps.input_options import add_input_options, given_options, read_settings
from onoma.archives import Columns, InputError, ReadSettings


def parsed(*words):
    parser = argparse.ArgumentParser()
    add_input_options(parser)
    return parser.parse_args(words)


def settings(*words):
    return read_settings(parsed(*words))


@pytest.fixture
def all_set(tmp_path):
    (tmp_path / "site.toml").write_text('body = "div.story"\nremove = ".ad"')
    options = ["--text-column=Κείμενο", "--part-column=p", "--date-order=dmy", "--encoding=cp1253"]
    return settings(*options, "--name-encoding=cp850", f"--selectors={tmp_path}/site.toml")


def test_options_become_settings():
    assert settings() == ReadSettings()
    chosen = settings("--text-column=body", "--part-column=page", "--date-order=mdy")
    assert chosen == ReadSettings(Columns(text="body", part="page"), date_order="mdy")


def test_the_digest_follows_what_changes_articles(tmp_path):
    (tmp_path / "a.toml").write_text('body = "div.story"')
    (tmp_path / "b.toml").write_text('body = "div.text"')
    options = [
        "--id-column=n",
        "--author-column=by",
        "--date-order=dmy",
        "--encoding=cp1253",
        "--name-encoding=cp850",
    ]
    options += [f"--selectors={tmp_path}/{name}.toml" for name in "ab"]
    all_settings = [settings(), *map(settings, options)]
    assert len({chosen.digest for chosen in all_settings}) == len(all_settings)
    for chosen in all_settings:
        assert replace(pickle.loads(pickle.dumps(chosen)), unit_bytes=1).digest == chosen.digest


def test_an_unknown_encoding_is_refused():
    with pytest.raises(InputError, match="windows-1253"):
        settings("--encoding=ellinika")


def test_digests_are_those_that_release_0_1_stored(all_set):
    assert (settings().digest, all_set.digest) == ("4f53cda18c2baa0c", "7efa9d84655e53f6")


def test_settings_come_back_from_json(all_set):
    assert settings().options() == {}
    assert ReadSettings.from_options(json.loads(json.dumps(all_set.options()))) == all_set


def test_typed_defaults_undo_remembered_options(all_set):
    assert given_options(parsed()) == {}
    undo = ["--text-column=text", "--part-column=none", "--date-order=auto", "--encoding=auto"]
    given = given_options(parsed(*undo, "--name-encoding=cp737", "--selectors=none"))
    assert ReadSettings.from_options(all_set.options() | given) == ReadSettings()
