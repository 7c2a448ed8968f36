"use strict";
// The page of one call.

const TAIL_SECONDS = 0.4; // played after a finding, so that its last word is not clipped

function showCall(call) {
  const playback = new Playback(call);
  const transcript = new Transcript(call, playback);
  const actions = {
    play: (at, end) => playback.playSpan(at, end + TAIL_SECONDS),
    show(problem) {
      actions.play(problem.at, problem.end);
      transcript.highlight(problem.evidence);
    },
    reveal(entry) {
      playback.seek(entry.at);
      transcript.highlight(entry.events);
    },
  };
  const timeline = call.spoken && new Timeline(call, playback, actions);
  const beside = call.text_call && textBeside(call.text_call, transcript.element);
  const shortcuts = present([
    timeline && playerShortcuts(call, playback, timeline),
    readingShortcuts(call, playback, actions),
    beside && { keys: ["t"], label: "The text call, side by side", run: beside.toggle },
  ]);
  const turnTo = (id, name, label) =>
    h("a.button.square", { href: id && callLink(id), title: label, "aria-label": label }, icon(name));

  document.title = `${call.task} · ${call.audio} · voicebench`;
  document.body.append(
    topBar(
      [h("a", { href: "index.html" }, call.run), h("span", call.id)],
      shortcuts,
      h(".segments", turnTo(call.previous, "previous", "Previous call"), turnTo(call.next, "next", "Next call")),
    ),
    h(
      "main.call",
      callTitle(call),
      timeline &&
        h(
          "section.card.player",
          playerControls(call, playback, timeline),
          timeline.element,
          playerFooter(call, shortcuts),
          playback.audio,
        ),
      h(
        ".columns",
        h("section.card.reading", h("header", h("h2", "Transcript"), beside?.button), transcript.element),
        beside?.element,
        sidePanels(call, actions),
      ),
    ),
  );
  if (timeline) timeline.draw();
  bindAddress(call, playback, transcript);
}

function callTitle(call) {
  const traits = Object.entries(call.traits).map(([name, value]) =>
    name === "snr_db" ? ["SNR", `${value} dB`] : [capitalised(name), inWords(value)],
  );
  const sibling = ({ id, audio }) =>
    h("a.button", { href: callLink(id), "aria-current": id === call.id && "page" }, audio);
  return h(
    "header.title",
    h(
      "div",
      h("h1", { title: call.description || null }, call.task, badge(call.verdict, call.verdict_name)),
      facts([["Domain", call.domain], ["Agent", call.agent], ["Trial", String(call.trial)], ...traits]),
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
  let shown = -1;
  const step = (key) => {
    const turn = neighbour(turns, playback.time, key === 0);
    if (turn) playback.seek(turn.at);
  };
  const leave = (key) => {
    const id = key ? call.next : call.previous;
    if (id) location.href = callLink(id);
  };
  const nextProblem = () => actions.show(call.problems[++shown % call.problems.length]);
  return [
    { keys: ["j", "k"], label: "Next or previous turn", run: step },
    call.problems.length > 0 && { keys: ["f"], label: "Next finding or defect", hinted: true, run: nextProblem },
    { keys: ["[", "]"], label: "Previous or next call", run: leave },
  ];
}

/** #t=SECONDS opens at that moment, and is kept up to date whenever the position comes to rest. */
function bindAddress(call, playback, transcript) {
  const read = () => {
    const at = Number.parseFloat(new URLSearchParams(location.hash.slice(1)).get("t"));
    if (!Number.isFinite(at)) return;
    const problem = call.problems.find((each) => Math.abs((each.moment ?? each.at) - at) < 0.011);
    playback.seek(problem?.at ?? at);
    if (problem) transcript.highlight(problem.evidence);
  };
  let waiting;
  const write = () => {
    clearTimeout(waiting); // browsers limit how often the address may change
    waiting = setTimeout(() => keepMomentInAddress(playback), 250);
  };
  read();
  addEventListener("hashchange", read);
  playback.on("seek", write);
  playback.on("change", write);
}

function loadCall(id) {
  const missing = () => showFailure(`This run has no finished call named “${id}”.`);
  const loaded = () => (window.DATA.error ? showFailure(window.DATA.error) : showCall(window.DATA));
  if (!id || id.startsWith(".")) missing();
  else
    document.head.append(
      h("script", { src: `data/${encodeURIComponent(id)}/call.js`, onload: loaded, onerror: missing }),
    );
}

loadCall(new URLSearchParams(location.search).get("id") ?? "");
