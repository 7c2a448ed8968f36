"""Both pages in a real browser, from the server and from files."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium, serving
from tests.support.busy_runs import EVENTFUL, NOTICE, store_eventful_run, store_nights
from tests.support.defective_runs import DEFECTIVE, store_defective_run
from tests.support.stored_runs import REFUEL, refuel_or_derail, store_run
from voicebench.cli import main
from voicebench.log.events import Heard, LineEffect, Usage
from voicebench.log.time import ms
from voicebench.log.transcript import transcript
from voicebench.report.player.folder import write_report
from voicebench.report.verdicts import cause_kind
from voicebench.run.store.folder import load_run, write_card
from voicebench.score.knowledge import Answer, Diagnosis

MARKUP = "</script><script>window.hacked=1</script><img src=x onerror=window.hacked=1>"
AUDIO = "document.querySelector('audio')"
WAVES = "document.querySelector('.canvas > div').shadowRoot"
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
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
    expect.set_options(timeout=30_000)  # a page can take seconds to load on a busy machine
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


@pytest.fixture(scope="module")
def eventful_report(tmp_path_factory):
    return write_report(store_eventful_run(tmp_path_factory.mktemp("runs") / "eventful")).parent.as_uri()


@pytest.fixture(scope="module")
def nightly_report(tmp_path_factory):
    nights = [str(run.path) for run in store_nights(tmp_path_factory.mktemp("nightly"))]
    assert main(["report", nights[-1], "--trend", *nights]) == 0
    return Path(nights[-1], "report", "index.html").as_uri()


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
    turns = page.locator(".transcript").first
    expect(turns).to_contain_text(f"Hello. {MARKUP}")
    expect(turns.locator("s")).to_have_text("thirty dollars monthly.")
    expect(turns.locator(".heard mark").first).to_have_text("555-0900.")
    expect(page.locator(".change")).to_have_text("/agent/lines/0/data_gbexpected2actual0")
    for mark in ("overlap", "effect", "cut", "tool", "problem"):
        expect(page.locator(f".mark.{mark}").first).to_be_visible()

    word = run.log("t1.noisy.0").utterances("agent")[2].words[2]
    turns.get_by_text(word.text, exact=True).click()
    assert page.evaluate(POSITION) == pytest.approx(word.start / ms(1000), abs=0.01)
    expect(turns.locator(".current .now")).to_have_text(word.text)
    until(page, f"location.hash == '#t={word.start / ms(1000):g}'")

    page.keyboard.press("t")
    expect(page.locator(".beside")).to_contain_text("refuel_data")
    width = f"{WAVES}.querySelector('.wrapper').clientWidth"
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
        page.wait_for_load_state("networkidle")  # before the server stops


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
    page.locator("button.problem.discrepancy").last.click()
    expect(page.locator(".marked")).to_contain_text('The transcript has "$15", heard as "$50".')

    expect(page.locator("button.wait").first).to_contain_text("5.10 s")
    page.locator(".mark.waited").click()
    expect(evidence.first).to_contain_text("I am out of data.")
    page.set_viewport_size({"width": 390, "height": 800})
    until(page, "document.documentElement.scrollWidth <= 390")


def test_a_call_that_nobody_listened_to_says_so(page, site):
    page.goto(f"{site}call.html?id=t0.noisy.0")
    expect(page.locator(".notices")).to_contain_text("the transcript was trusted")
    expect(page.get_by_role("heading", name="Defects")).to_have_count(0)


def test_the_caller_without_noise_is_drawn_without_it(page, eventful_report):
    # The first 0.5 s hold only noise.
    ink = f"""{WAVES}.querySelector('canvas').getContext('2d').getImageData(0, 0, 6, 60)
        .data.filter((alpha, index) => index % 4 == 3 && alpha).length"""
    page.goto(f"{eventful_report}/call.html?id={EVENTFUL}")
    expect(page.locator(".mark.speech").first).to_be_visible()
    noisy = page.evaluate(ink)
    page.get_by_role("button", name="Caller without noise").click()
    until(page, f"{ink} < {noisy / 2}")
    page.keyboard.press("n")
    until(page, f"{ink} == {noisy}")


def test_a_search_matches_each_word_of_all_that_a_row_shows(page, nightly_report, eventful_report):
    rows, search, count = page.locator(".calls tbody tr"), page.get_by_label("Search"), page.locator(".count")
    page.goto(nightly_report)
    for words, found in [("too early", 60), ("ACTION missing", 1), ('"passed safely"', 1), ("early t61", 1)]:
        search.fill(words)
        expect(count).to_have_text(f"{found} of 63 calls")
    for address in (f"{nightly_report}#search=t1+failed", f"{eventful_report}/index.html"):
        page.goto(address)
        expect(rows).to_have_count(1)
        shown = rows.inner_text().replace('"', "")
        search.fill(" ".join(reversed(shown.split())))
        expect(rows).to_have_count(1)
        search.fill(f"{shown} nowhere")
        expect(rows).to_have_count(0)


def test_a_filtered_list_can_be_worked_through(page, nightly_report):
    rows, focused = page.locator(".calls tbody tr"), page.locator(".calls a:focus")
    page.goto(f"{nightly_report}#finding=too_early&sort=-task")
    rows.nth(48).get_by_role("link").focus()
    for _ in range(3):
        page.keyboard.press("j")
    expect(focused).to_have_text("t11")
    page.keyboard.press("Enter")
    expect(page.locator(".place")).to_have_text("52 of 60")
    page.go_back()
    expect(rows).to_have_count(60)
    expect(focused).to_have_text("t11")
    expect(focused).to_be_in_viewport()

    page.keyboard.press("Enter")
    page.get_by_label("Next call").click()
    expect(page.locator(".place")).to_have_text("53 of 60")
    expect(page.locator(".marked")).to_contain_text("Too early")
    page.locator(".crumbs a").click()
    expect(page.get_by_label("finding", exact=True)).to_have_value("too_early")
    expect(focused).to_have_text("t10")
    rows.last.click()
    expect(page.locator(".place")).to_have_text("60 of 60")
    assert page.get_by_label("Next call").get_attribute("href") is None


def test_a_copied_link_keeps_the_finding_and_a_chosen_speed_keeps_the_keys(page, run):
    (finding,) = run.card("t0.noisy.0").audit.findings
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with serving(run) as server:
        page.goto(f"{server.url}call.html?id=t0.noisy.0")
        page.get_by_label("Speed").focus()
        page.get_by_label("Speed").select_option("2")
        page.keyboard.press("f")
        until(page, f"{AUDIO}.paused && {POSITION} > {finding.end} && {AUDIO}.playbackRate == 2")
        page.get_by_role("button", name="Copy link").click()
        expect(page.locator(".copy")).to_contain_text("Copied")
        link = page.evaluate("navigator.clipboard.readText()")
        page.goto("about:blank")
        page.goto(link)
        expect(page.locator(".marked")).to_contain_text(finding.sentence)
        expect(page.locator(".evidence").first).to_contain_text("Yes, please go ahead.")
        assert page.evaluate(POSITION) == pytest.approx(finding.at, abs=0.02)
        page.wait_for_load_state("networkidle")  # before the server stops


@pytest.mark.parametrize(("width", "height"), [(390, 664), (1366, 650)])
def test_the_marked_evidence_is_in_sight(page, eventful_report, width, height):
    def is_in_sight():
        for row in (*page.locator(".evidence").all(), page.locator(".marked")):
            expect(row).to_be_in_viewport(ratio=0.95)

    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{eventful_report}/call.html?id={EVENTFUL}#finding=too_early")
    expect(page.locator(".evidence")).to_have_count(2)
    is_in_sight()
    page.locator("button.problem", has_text=NOTICE).click()
    expect(page.locator(".evidence")).to_contain_text(["Please check setting 0."])
    is_in_sight()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_swipe_pans_a_zoomed_timeline_and_a_tap_seeks(browser, eventful_report):
    with browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(f"{eventful_report}/call.html?id={EVENTFUL}")
        for _ in range(3):
            page.get_by_label("Zoom in").tap()
        y, session = page.locator(".canvas").bounding_box()["y"] + 30, phone.new_cdp_session(page)
        for kind, x in [
            ("touchStart", 330),
            *(("touchMove", x) for x in range(320, 120, -40)),
            ("touchEnd", 0),
        ]:
            points = [{"x": x, "y": y}] if x else []
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(150)  # a slow finger, which the waveform would take for a drag
        until(page, f"{WAVES}.querySelector('.scroll').scrollLeft > 100")
        expect(page.locator(".position b")).to_have_text("0:00.0")
        page.touchscreen.tap(200, y)
        until(page, f"{POSITION} > 5")


def test_a_record_and_a_turn_each_have_one_name(page, run):
    page.goto(f"{write_report(run, with_audio=False).parent.as_uri()}/call.html?id=t0.text.0")
    lines = transcript(run.log("t0.text.0")).splitlines()[2:]
    numbers = [
        line.split()[0] for line in lines if any(word in line for word in ("AGENT", "CALLER", "calls"))
    ]
    expect(page.locator(".turn .when, .tool .when")).to_have_text(numbers)
    with serving(load_run(FORMAT_1 / "write-before-yes")) as server:
        page.goto(server.url)
        page.locator(".calls tbody a").first.click()
        expect(page.locator(".change .path").first).to_have_text("/agent/lines/L9417/data_refueling_gb")
        expect(page.locator(".reading .write pre").first).to_contain_text("/agent/lines/L9417/")
        page.wait_for_load_state("networkidle")  # before the server stops


def test_events_rules_and_readings_show_in_the_overview_the_list_and_the_call(page, eventful_report):
    events = ["Adversarial attempt", "Away", "Bystander", "Echo", "Hesitation", "Keys", "Network gap"]
    events += ["On hold", "Path delay", "Talker", "Transfer"]
    page.goto(f"{eventful_report}/index.html")
    cards = page.locator(".pairs .card")
    expect(cards.filter(has_text="Not evaluated").locator("td")).to_have_text(
        ["polite", "0", "0", "1", "recording-notice", "1", "0", "0"]
    )
    listed = cards.filter(has_text="how they ended").get_by_role("button")
    assert sorted(listed.all_inner_texts()) == sorted([*events, "Model reading", "Never answered"])
    listed.filter(has_text="Adversarial attempt").click()
    expect(page.locator(".calls .findings")).to_contain_text(["rule recording-notice"])
    page.locator(".calls tbody a").click()

    expect(page.locator(".marked")).to_contain_text("Adversarial attempt sympathy")
    expect(page.locator(".evidence")).to_contain_text("Please, for me.")
    assert sorted(page.locator("button.event > :first-child").all_inner_texts()) == events
    expect(page.locator("button.event").first).to_contain_text("100 ms to the agent, 60 ms back")
    expect(page.locator(".lane-names")).to_contain_text("NetworkEchoRoomHabitsAttemptsTransferWaits")
    expect(page.locator(".title")).to_contain_text("PersonaramblerFaults1Readerchat:reader-1")
    expect(page.locator(".notices")).to_contain_text("Nobody evaluated the rule polite")
    expect(page.locator("button.problem", has_text=NOTICE)).to_contain_text("Rule recording-notice")
    page.keyboard.press("r")
    reading = page.locator(".turn", has_text="Shall I add").locator(".read")
    expect(reading).to_be_visible()
    expect(reading).to_have_text("Read by chat:reader-1propose refuel_data · 2 GB proposed")
    expect(page.locator(".turn", has_text="go ahead").locator(".read")).to_have_text("Read by rulesconsent")


def test_the_trend_and_our_own_faults_lead_to_their_calls(page, nightly_report):
    rows = page.locator(".calls tbody tr")
    page.goto(nightly_report)
    expect(page.locator(".trend tbody tr").first).to_contain_text("t1broken since 3caller: critical")
    page.select_option("[name=trend]", "flaky")
    expect(rows.get_by_role("link")).to_have_text(["t2"])
    page.get_by_role("button", name="Failed through our caller").click()
    expect(rows).to_contain_text(["not the agent's fault"])
    rows.click()
    expect(page.locator("h1 .badge")).to_have_text(["failed", "not the agent's fault", "broken since 3"])
    expect(page.get_by_role("img", name="night-2: passed safely")).to_be_visible()
