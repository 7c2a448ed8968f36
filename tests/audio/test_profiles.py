import pytest

from voicebench.audio.profiles import load_profile, profile_names
from voicebench.errors import InputError


def changed_from_clean(name):
    clean, other = load_profile("clean").model_dump(), load_profile(name).model_dump()
    changed = {key for key in clean if clean[key] != other[key]} - {"name", "description", "caller"}
    return changed | {key for key, value in clean["caller"].items() if other["caller"][key] != value}


def test_the_bundled_profiles():
    profiles = {name: load_profile(name) for name in profile_names()}
    assert set(profiles) == {"clean", "telephone", "noisy", "accented", "interrupting", "realistic", "harsh"}
    assert all(profile.name == name and profile.description for name, profile in profiles.items())
    assert {name for name in profiles if profiles[name].narrowband} == {
        "telephone",
        "noisy",
        "realistic",
        "harsh",
    }
    assert (profiles["noisy"].noise.snr_db, profiles["noisy"].line.codec) == (15, "ulaw")


def test_each_rung_of_the_ladder_changes_one_factor():
    assert changed_from_clean("interrupting") == {
        "interrupt",
        "backchannel",
        "cough",
        "aside",
        "number_pause",
    }
    realistic, accented = load_profile("realistic"), load_profile("accented").caller
    both = load_profile("interrupting").varied(
        **{"caller.accents": accented.accents, "caller.accent_strength": accented.accent_strength}
    )
    assert (realistic.caller, realistic.noise) == (both.caller, load_profile("noisy").noise)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_users_profile_with_its_noise_beside_it(tmp_path, encoding):
    (tmp_path / "hall.wav").touch()
    text = '[noise]\r\nkinds = "Café"\r\nfiles = ["hall.wav"]\r\n[line]\r\ncodec = "A-law"\r\n'
    (tmp_path / "my, hall.toml").write_bytes(text.encode(encoding))
    profile = load_profile(str(tmp_path / "my, hall.toml"))
    assert (profile.name, profile.narrowband) == ("my_ hall", True)
    assert profile.noise.sources == ("cafe", tmp_path / "hall.wav")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[noise]\nsnr_bd = 3", "unknown key 'noise.snr_bd'. Did you mean 'snr_db'"),
        ('[noise]\nkinds = ["stret"]', "Did you mean 'street'"),
        ('[noise]\nfiles = ["gone.wav"]', "no file .*gone.wav"),
        ("[noise]\nsnr_db = nan", "noise.snr_db"),
        ("[line]\npacket_loss = 5", "line.packet_loss"),
        ("[caller]\naccents = []", "caller.accents"),
        ("format = 2", "format"),
        ('name = "../up"', "name"),
        ('name = "text"', "kept for calls without audio"),
        ("[noise", "line 1|end of document"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=f"mine.toml: .*({message})"):
        load_profile(tmp_path / "mine.toml")


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'noisy'"):
        load_profile("nosy")


def test_varied_changes_only_what_is_named():
    noisy = load_profile("noisy")
    varied = noisy.varied(**{"noise.snr_db": -10, "line.packet_loss": 0.1, "caller.accents": "scottish"})
    assert (varied.noise.snr_db, varied.line.packet_loss, varied.caller.accents) == (-10, 0.1, ("scottish",))
    assert (
        varied.varied(**{"noise.snr_db": 15, "line.packet_loss": 0, "caller.accents": ["standard"]}) == noisy
    )
    assert load_profile("clean").varied(**{"noise.snr_db": 5}).noise.sources == noisy.noise.sources
    with pytest.raises(InputError, match="Did you mean 'packet_loss'"):
        noisy.varied(**{"line.packet_los": 0.1})


def test_a_voice_file_is_found_beside_its_profile(tmp_path):
    (tmp_path / "mine.onnx").touch()
    (tmp_path / "own.toml").write_text('[caller]\nvoices = ["mine.onnx", "en_US-john-medium"]')
    voices = load_profile(tmp_path / "own.toml").caller.voices
    assert voices == (str(tmp_path.resolve() / "mine.onnx"), "en_US-john-medium")


@pytest.mark.parametrize(
    ("text", "ending"), [("# nothing\n", "use the profile clean."), ('line.codec = "ulav"', "mean 'ulaw'?")]
)
def test_an_empty_or_misspelt_profile_is_refused_in_a_whole_sentence(tmp_path, text, ending):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError) as refusal:
        load_profile(tmp_path / "mine.toml")
    assert str(refusal.value).endswith(ending)
