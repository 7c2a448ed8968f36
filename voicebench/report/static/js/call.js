"use strict";
// The page of one call.

async function showCall(call) {
  const playback = new Playback(call);
  const transcript = new Transcript(call, playback);
  const marked = new Marked(call, playback, transcript);
  const actions = {
    play: (at, end) => playback.playSpan(at, end + TAIL_SECONDS),
    show: (item) => marked.play(item),
    showNext: (items) => marked.playNext(items),
    reveal(entry) {
      playback.seek(entry.at);
      marked.mark(null, entry.events);
    },
  };
  const list = listPlace(call);
  const timeline = call.spoken && new Timeline(call, playback, actions);
  const beside = call.text_call && textBeside(call.text_call, transcript.element);
  const readings = readingsSwitch(call, transcript);
  const shortcuts = present([
    timeline && playerShortcuts(call, playback, timeline),
    readingShortcuts(call, playback, actions),
    { keys: ["[", "]"], label: "Previous or next call", run: list.leave },
    readings && { keys: ["r"], label: "How each turn was read", run: readings.toggle },
    beside && { keys: ["t"], label: "The text call, side by side", run: beside.toggle },
  ]);

  document.title = `${call.task} · ${call.audio} · voicebench`;
  document.body.append(
    topBar([h("a", { href: list.address }, call.run), h("span", call.id)], shortcuts, list.element),
    h(
      "main.call",
      callTitle(call, list.link),
      timeline &&
        h(
          "section.card.player",
          playerControls(call, playback, timeline, marked),
          timeline.element,
          playerFooter(call, shortcuts),
          playback.audio,
        ),
      h(
        ".columns",
        h(
          "section.card.reading",
          h("header", h("h2", "Transcript"), h("span.gap"), readings?.button, beside?.button),
          marked.element,
          transcript.element,
        ),
        beside?.element,
        sidePanels(call, actions),
      ),
    ),
  );
  const drawn = timeline && timeline.draw();
  marked.readAddress();
  await drawn;
  transcript.showEvidence(Boolean(marked.item)); // the lanes have moved it
}

/** The way back to the list, and to the calls on either side: in the list's view, or else in the run's plan. */
function listPlace(call) {
  const asked = new URLSearchParams(location.search).get("list");
  const view = new URLSearchParams(asked ?? "");
  const arrow = (name, label) => h("a.button.square", { title: label, "aria-label": label }, icon(name));
  const arrows = [arrow("previous", "Previous call"), arrow("next", "Next call")];
  const position = h("span.hint.place");
  const point = (...hrefs) => hrefs.forEach((href, index) => href && (arrows[index].href = href));
  const link = (id) => callLink(id) + (asked == null ? "" : `&${new URLSearchParams({ list: asked })}`);
  const inThePlan = () => point(...[call.previous, call.next].map((id) => id && link(id)));
  const inTheList = () => {
    const list = new CallList(window.DATA);
    const calls = list.select(view);
    const index = calls.findIndex((each) => each.id === call.id);
    if (index < 0) return inThePlan();
    position.textContent = `${(index + 1).toLocaleString("en")} of ${calls.length.toLocaleString("en")}`;
    point(...[calls[index - 1], calls[index + 1]].map((each) => each && list.link(each, view)));
  };
  const ready = asked == null ? Promise.resolve(inThePlan()) : loadData("data/overview.js").then(inTheList, inThePlan);
  return {
    address: asked == null ? "index.html" : `index.html#${new URLSearchParams([...view, ["call", call.id]])}`,
    element: [position, h(".segments", arrows)],
    link,
    leave: (key) => ready.then(() => arrows[key].click()),
  };
}

function readingsSwitch(call, transcript) {
  if (!Object.keys(call.readings).length) return null;
  const toggle = () => {
    button.setAttribute("aria-pressed", transcript.element.classList.toggle("with-readings"));
    transcript.showEvidence();
  };
  const title = "Each turn's acts and values, as the audit reads them";
  const button = h("button", { type: "button", title, "aria-pressed": "false", onclick: toggle }, "Readings");
  return { button, toggle };
}

function callTitle(call, linkTo) {
  const traits = Object.entries(call.traits).map(([name, value]) =>
    name === "snr_db" ? ["SNR", `${value} dB`] : [capitalised(name), inWords(value)],
  );
  const sibling = ({ id, audio }) =>
    h("a.button", { href: linkTo(id), "aria-current": id === call.id && "page" }, audio);
  return h(
    "header.title",
    h(
      "div",
      h(
        "h1",
        { title: call.description || null },
        call.task,
        badge(call.verdict, call.verdict_name),
        call.our_party && badge("neutral", NOT_THE_AGENT),
        call.trend && trendBadge(call.trend),
      ),
      facts([
        ["Domain", call.domain],
        ["Agent", call.agent],
        ["Trial", String(call.trial)],
        ...traits,
        ["Reader", call.reader],
      ]),
    ),
    h("nav.segments", { "aria-label": "The same task in each condition" }, call.siblings.map(sibling)),
  );
}

function textBeside(conversation, spoken) {
  const written = new Transcript(conversation, null).element;
  // The two calls differ turn by turn, so they are kept level only by how far through each is.
  const travel = (list) => list.scrollHeight - list.clientHeight;
  const level = () => (written.scrollTop = (spoken.scrollTop / (travel(spoken) || 1)) * travel(written));
  spoken.addEventListener("scroll", level);
  const element = h(
    "section.card.reading.beside",
    { hidden: true },
    h("header", h("h2", "The same task in text"), badge(conversation.verdict, conversation.verdict_name)),
    written,
  );
  const toggle = () => {
    element.hidden = !element.hidden;
    button.setAttribute("aria-pressed", !element.hidden);
    level();
  };
  const button = h("button", { type: "button", "aria-pressed": "false", onclick: toggle }, "Text call side by side");
  return { element, button, toggle };
}

function readingShortcuts(call, playback, actions) {
  const turns = call.dialogue.filter((entry) => entry.type === "turn");
  const step = (key) => {
    const turn = neighbour(turns, playback.time, key === 0);
    if (turn) playback.seek(turn.at);
  };
  const nextProblem = () => actions.showNext(call.problems);
  return [
    { keys: ["j", "k"], label: "Next or previous turn", run: step },
    call.problems.length > 0 && { keys: ["f"], label: "Next finding or defect", hinted: true, run: nextProblem },
  ];
}

/** Sets window.DATA. A page opened from a file may load scripts, and may not fetch. */
function loadData(src) {
  return new Promise((onload, onerror) => document.head.append(h("script", { src, onload, onerror })));
}

function loadCall(id) {
  const missing = () => showFailure(`This run has no finished call named “${id}”.`);
  const loaded = () => (window.DATA.error ? showFailure(window.DATA.error) : showCall(window.DATA));
  if (!id || id.startsWith(".")) missing();
  else loadData(`data/${encodeURIComponent(id)}/call.js`).then(loaded, missing);
}

loadCall(new URLSearchParams(location.search).get("id") ?? "");
