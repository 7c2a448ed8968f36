"""Both pages in a real browser, from the server and from files."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, serving
from tests.support.defective_runs import DEFECTIVE, store_defective_run
from tests.support.stored_runs import REFUEL, refuel_or_derail, store_run
from voicebench.log.events import Heard, LineEffect, Usage
from voicebench.log.time import ms
from voicebench.report.player.folder import write_report
from voicebench.report.verdicts import cause_kind
from voicebench.run.store.folder import write_card
from voicebench.score.knowledge import Answer, Diagnosis

MARKUP = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1>"
AUDIO = "document.querySelector('audio')"
POSITION = f"{AUDIO}.currentTime"


def eventful(call, result):
    call.agent(f"Hello. {MARKUP}").caller("My number is 555-0100.", "inform")
    call.add(Heard(at=0, listener="agent", text="My number is 555-0900."))
    call.add(LineEffect(at=0, end=call.now + ms(300), kind="burst", detail=MARKUP))
    call.tool(MARKUP, {MARKUP: float("nan")}, result=MARKUP)
    call.agent("That plan is thirty dollars monthly.", cut_before="thirty").caller(
        "Wait.", "inform", after=-200
    )
    call.agent("Shall I add 2 GB of data?").caller("Yes, please go ahead.", "consent")
    if result != "F":
        call.write(REFUEL, after=-600 if result == "U" else 500)
    call.add(Usage(at=0, role="agent", model=MARKUP, input_tokens=10))
    return call.agent("Goodbye and thank you for calling.", after=1500).end()


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    results = {"text": "SS SS", "noisy": "US FS"}
    return store_run(
        tmp_path_factory.mktemp("runs") / "a run",
        results,
        script=eventful,
        sound=True,
        trials=2,
        agent=MARKUP,
    )


@pytest.fixture(scope="module", params=["http", "file"])
def site(request, run, tmp_path_factory):
    if request.param == "http":
        with serving(run) as server:
            yield server.url
    else:
        sent = tmp_path_factory.mktemp("colleague") / "sent #1"
        shutil.move(write_report(run).parent, sent)
        yield f"{sent.as_uri()}/"


@pytest.fixture
def page(browser):
    """Fails the test on any console message, and on any request that leaves this machine."""
    page, trouble = browser.new_page(viewport={"width": 1280, "height": 800}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.stack))
    page.on(
        "request",
        lambda sent: sent.url.startswith(("file:", "http://127.0.0.1:")) or trouble.append(sent.url),
    )
    yield page
    hacked = page.evaluate("window.hacked")
    page.close()
    assert (trouble, hacked) == ([], None)


def until(page, condition):
    """Playwright's own wait evaluates a string, which the page's policy forbids."""
    for _ in range(400):
        if page.evaluate(condition):
            return
        page.wait_for_timeout(25)
    pytest.fail(f"Never true: {condition}")


def test_audio_plays_seeks_and_mutes(page, site):
    page.goto(f"{site}call.html?id=t0.noisy.0")
    page.get_by_role("button", name="Play", exact=True).click()
    until(page, f"{POSITION} > 0.3")
    page.keyboard.press("Space")
    until(page, f"{AUDIO}.paused")

    box = page.locator(".canvas").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 20)
    middle = page.evaluate(f"{AUDIO}.duration") / 2
    assert page.evaluate(POSITION) == pytest.approx(middle, abs=0.1)

    for key, mix in [
        ("n", "clean-agent"),
        ("a", "clean"),
        ("n", "caller"),
        ("a", "caller-agent"),
        ("c", "agent"),
    ]:
        page.keyboard.press(key)
        until(
            page,
            f"{AUDIO}.currentSrc.endsWith('/{mix}.flac') && {AUDIO}.readyState > 1",
        )
        assert page.evaluate(POSITION) == pytest.approx(middle, abs=0.1)
    page.keyboard.press("Space")
    page.keyboard.press("c")  # a change of mix while it plays
    until(page, f"{POSITION} > {middle + 0.4}")


def test_a_click_on_a_finding_plays_its_seconds(page, site, run):
    (finding,) = run.card("t0.noisy.0").audit.findings
    page.goto(f"{site}call.html?id=t0.noisy.0")
    page.locator("button.problem").click()
    until(page, f"{AUDIO}.paused && {POSITION} > {finding.end}")
    played = page.evaluate(f"[{AUDIO}.played.start(0), {AUDIO}.played.end(0)]")
    assert played[0] == pytest.approx(finding.at, abs=0.1)
    assert played[1] < run.card("t0.noisy.0").seconds - 1
    expect(page.locator(".evidence").first).to_contain_text("Yes, please go ahead.")


def test_the_transcript_and_the_timeline_show_what_happened(page, site, run):
    page.goto(f"{site}call.html?id=t1.noisy.0#t=3")
    expect(page.locator(".position b")).to_have_text("0:03.0")
    transcript = page.locator(".transcript").first
    expect(transcript).to_contain_text(f"Hello. {MARKUP}")
    expect(transcript.locator("s")).to_have_text("thirty dollars monthly.")
    expect(transcript.locator(".heard mark").first).to_have_text("555-0900.")
    expect(page.locator(".change")).to_have_text("/agent/lines/0/data_gbexpected2actual0")
    for mark in ("overlap", "effect", "cut", "tool", "problem"):
        expect(page.locator(f".mark.{mark}").first).to_be_visible()

    word = run.log("t1.noisy.0").utterances("agent")[2].words[2]
    transcript.get_by_text(word.text, exact=True).click()
    assert page.evaluate(POSITION) == pytest.approx(word.start / ms(1000), abs=0.01)
    expect(transcript.locator(".current .now")).to_have_text(word.text)
    until(page, f"location.hash == '#t={word.start / ms(1000):g}'")

    page.keyboard.press("t")
    expect(page.locator(".beside")).to_contain_text("refuel_data")
    width = "document.querySelector('.canvas > div').shadowRoot.querySelector('.wrapper').clientWidth"
    fitted = page.evaluate(width)
    page.keyboard.press("+")
    until(page, f"{width} > {1.5 * fitted}")


def test_the_overview_filters_sorts_and_links_to_the_moment(page, site, run):
    page.goto(f"{site}index.html")
    rows = page.locator(".calls tbody tr")
    expect(page.locator("h1")).to_have_text(f"{MARKUP} on telecom")
    expect(page.get_by_text("Reliability, pass^k")).to_be_visible()
    expect(page.locator(".card", has_text="An unknown price")).to_contain_text("Totalunknown")
    expect(rows).to_have_count(8)
    expect(rows.first).to_contain_text("failed")
    page.get_by_role("button", name="Verdict").click()
    expect(rows.last).to_contain_text("failed")
    for name, value, count in [
        ("verdict", "safe", 6),
        ("finding", "too_early", 1),
        ("cause", cause_kind(run.card("t1.noisy.0")), 1),
    ]:
        page.select_option(f"[name={name}]", value)
        expect(rows).to_have_count(count)
        page.select_option(f"[name={name}]", "")
    page.select_option("[name=condition]", "noisy")
    page.fill("[name=search]", "T1")
    page.reload()
    expect(rows).to_have_count(2)
    page.locator(".flips li", has_text="Too early").get_by_role("link").click()
    expect(page.locator(".evidence").first).to_contain_text("Yes, please go ahead.")


def test_both_pages_fit_a_phone_in_either_theme(page, run):
    page.set_viewport_size({"width": 360, "height": 700})
    with serving(run) as server:
        for name in ("index.html", "call.html?id=t0.noisy.0", "call.html?id=t0.text.0"):
            page.goto(server.url + name)
            expect(page.locator("h1")).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            before = page.evaluate("getComputedStyle(document.body).backgroundColor")
            page.keyboard.press("d")
            assert page.evaluate("getComputedStyle(document.body).backgroundColor") != before


def test_a_sweep_and_a_diagnosis_show_in_a_report_without_audio(page, tmp_path):
    results = {"snr=20": "S S S", "snr=0": "F F X"}
    run = store_run(tmp_path / "r", results, sound=True, sweep={"factor": "snr", "values": ("20", "0")})
    card, no = next(card for card in run.cards() if card.passed is False), Answer("no", "Never returned.")
    diagnosis = Diagnosis(1, "never_found", no, no, no, no, ("fees",), 0, 2, None, None)
    write_card(run.folder(card.call), replace(card, knowledge=diagnosis))
    page.goto(write_report(run, with_audio=False).as_uri())
    expect(page.get_by_text("Breaking point: snr 0.")).to_be_visible()
    expect(page.locator(".notices")).to_contain_text("1 unscored")
    page.locator(".calls tr", has_text="Never found fees.").get_by_role("link").click()
    expect(page.get_by_text("Knowledge: never found")).to_be_visible()
    expect(page.locator(".controls")).to_contain_text("written without audio")
    page.get_by_text("Shall", exact=True).click()
    expect(page.locator(".position b")).to_have_text("0:02.5")


def test_a_turn_keeps_its_lines_and_no_finding_hides_another(page, tmp_path):
    def listing(call, result):
        call.agent("Two plans:\n\n1. Small one\r\n2. Large")
        return eventful(call, result)

    run = store_run(tmp_path / "r", {"noisy": "U"}, script=listing)
    [card] = run.cards()
    audit = replace(card.audit, uncertain=card.audit.findings)
    write_card(run.folder(card.call), replace(card, audit=audit))
    with serving(run) as server:
        page.goto(f"{server.url}call.html?id={card.call}")
        lines = page.locator(".said p").first.inner_text().splitlines()
        assert [line.strip() for line in lines] == ["Two plans:", "1. Small one", "2. Large"]
        sure, unsure = (page.locator(f".mark.{kind}").bounding_box() for kind in ("finding", "uncertain"))
        assert sure["y"] + sure["height"] <= unsure["y"]


def test_imported_conversations_open(page, tau_dir, tmp_path):
    from voicebench.imports.transcripts import import_file

    run = import_file(tau_dir / "trajectories" / "voice" / "experiment", tmp_path / "imported")
    with serving(run) as server:
        page.goto(server.url)
        expect(page.locator(".notices")).to_contain_text("Imported from experiment")
        page.locator(".calls tbody a").first.click()
        expect(page.locator(".notices")).to_contain_text("Unscored, which is not a failure.")
        expect(page.locator(".mark.speech").first).to_be_visible()


def test_the_headline_counts_our_own_faults_apart(page, tmp_path):
    run = store_run(tmp_path / "run", {"text": "S S S F C"}, script=refuel_or_derail)
    with serving(run) as server:
        page.goto(server.url)
        expect(page.locator(".tile")).to_contain_text("Failed through our caller1")
        expect(page.locator(".tile")).to_contain_text("Passed, without those3 of 4 (75%)")


def test_a_defect_is_found_from_the_overview_and_played(page, tmp_path):
    run = store_defective_run(tmp_path / "run")
    choppy, markup = run.card(DEFECTIVE).defects
    page.goto(write_report(run).as_uri())
    rows = page.locator("table.calls tbody tr")
    page.get_by_label("Search").fill("broke up")
    expect(rows).to_have_count(1)
    page.get_by_role("button", name="Markup", exact=True).click()
    expect(page.get_by_label("defect", exact=True)).to_have_value("markup")
    rows.get_by_role("link").click()
    until(page, f"Math.abs({AUDIO}?.currentTime - {markup.at}) < 0.05")

    expect(page.locator("h1 .badge")).to_have_text("passed safely")
    expect(page.locator(".mark.problem.defect")).to_have_count(2)
    expect(page.locator(".mark.problem.defect").first).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("button.problem.defect").last).to_contain_text(markup.sentence)
    page.locator(".mark.problem.defect").first.click()
    until(page, f"!{AUDIO}.paused && {POSITION} >= {choppy.at} && {POSITION} < {markup.at}")
    evidence = page.locator(".transcript .evidence")
    expect(evidence.locator(".differs")).to_have_text(["2", "GB", "$15"])
    expect(evidence.locator(".differs.sure")).to_have_text("$15")
    expect(evidence).to_contain_text('$15 heard as "$50"')

    expect(page.locator("button.wait").first).to_contain_text("5.10 s")
    page.locator(".mark.waited").click()
    expect(evidence.first).to_contain_text("I am out of data.")
    page.set_viewport_size({"width": 390, "height": 800})
    until(page, "document.documentElement.scrollWidth <= 390")


def test_a_call_that_nobody_listened_to_says_so(page, site):
    page.goto(f"{site}call.html?id=t0.noisy.0")
    expect(page.locator(".notices")).to_contain_text("the transcript was trusted")
    expect(page.get_by_role("heading", name="Defects")).to_have_count(0)
