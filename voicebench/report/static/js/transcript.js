"use strict";
// A conversation to read. Given a playback, it follows it, and a click seeks.

const ACTS_SHOWN = ["consent", "refuse", "correct", "withdraw", "backchannel", "aside", "tic"];
const WRITE_TONES = { confirmed: "safe", flagged: "failed", uncertain: "uncertain", exempt: "unscored" };
const PAUSE_FOLLOWING_MS = 3000;

const writeBadge = (status) => badge(WRITE_TONES[status], status === "exempt" ? "needs no consent" : status);

const discrepancyClasses = ({ heard, sure }) => `differs ${heard ? "" : "missing"} ${sure ? "sure" : ""}`;

/** In a text call each message and each tool call takes a second, and sentences and transcript.txt count those. */
const turnNumber = (entry) => String(Math.floor(entry.at));

class Transcript {
  constructor(conversation, playback) {
    Object.assign(this, { conversation, playback, words: [], scrolledAt: -Infinity });
    this.rows = conversation.dialogue.map((entry) => ({ entry, element: this.row(entry) }));
    this.element = h(
      "ol.transcript",
      this.rows.map((row) => row.element),
    );
    if (!playback) return;
    for (const name of ["wheel", "touchmove"]) {
      this.element.addEventListener(name, () => (this.scrolledAt = performance.now()), { passive: true });
    }
    playback.on("time", () => this.follow());
    playback.on("seek", () => {
      this.holding = false;
      this.follow(true);
    });
  }

  row(entry) {
    const content =
      entry.type === "turn" ? this.turn(entry) : entry.type === "tool" ? this.tool(entry) : h("p", entry.text);
    const when = this.conversation.spoken ? clock(entry.at) : ["turn", "tool"].includes(entry.type) && turnNumber(entry);
    const seek = (at) => this.playback?.seek(at);
    const clicked = (event) =>
      getSelection().toString() || event.target.closest("details") || seek(Number(event.target.dataset.at ?? entry.at));
    return h(
      `li.${entry.type}`,
      { class: entry.speaker ?? entry.by, onclick: clicked },
      this.playback && when ? h("button.when", { type: "button", title: "Go here" }, when) : h("span.when", when),
      content,
    );
  }

  turn(entry) {
    const word = (text, index) => {
      const gap = entry.ends_line[index] ? h("br") : " ";
      const found = entry.discrepancies.find(({ first, last }) => first <= index && index <= last);
      const habit = entry.disfluencies.find(({ first, last }) => first <= index && index <= last);
      const marked = found
        ? { class: discrepancyClasses(found), title: capitalised(found.instead) }
        : habit && { class: "habit", title: capitalised(inWords(habit.kind)) };
      if (!entry.starts || !this.playback) return [marked ? h("span", marked, text) : text, gap];
      const element = h("span.word", { "data-at": entry.starts[index], ...marked }, text);
      this.words.push({ at: entry.starts[index], end: entry.starts[index + 1] ?? entry.end, element });
      return [element, gap];
    };
    const act = ACTS_SHOWN.includes(entry.act) && h("span.act", entry.act === "tic" ? "cough" : entry.act);
    const unplayed = entry.unplayed && h("s", { title: "Cut off before it was played" }, entry.unplayed);
    const wordless = !entry.words.length && !unplayed && !act && h("span.hint", "No words were recorded.");
    const text = h("p", entry.words.map(word), wordless, unplayed, entry.cut && h("span.act", "cut off"), act);
    return h(
      ".said",
      h("span.speaker", capitalised(entry.speaker)),
      h(
        "div",
        text,
        entry.discrepancies.map(this.discrepancy),
        entry.heard && this.heard(entry.heard),
        this.reading(this.conversation.readings?.[entry.events[0]]),
      ),
    );
  }

  reading(reading) {
    const move = ({ act, words, about, values }) =>
      h(
        "span.move",
        { title: words },
        h("b", inWords(act)),
        about.map((text) => ` ${text}`),
        values.map(([text, role]) => [" · ", h("mark", text), ` ${role}`]),
      );
    return reading && h("p.heard.read", h("span", `Read by ${reading.by}`), reading.moves.map(move));
  }

  discrepancy(found) {
    return h(
      found.sure ? "p.heard.material" : "p.heard",
      h("span", "Audio check"),
      h("mark", found.written),
      ` ${found.instead}`,
    );
  }

  heard({ words, material }) {
    const text = words.map(([word, differs]) => [differs ? h("mark", word) : word, " "]);
    return h(
      material ? "p.heard.material" : "p.heard",
      h("span", "Agent heard"),
      words.length ? text : h("mark", "nothing"),
    );
  }

  tool(entry) {
    const summary = h(
      "summary",
      h("code", h("b", entry.tool), `(${entry.arguments})`),
      entry.by === "caller" && h("span.act", "by the caller"),
      !entry.ok && badge("failed", "error"),
      entry.status && writeBadge(entry.status),
    );
    const lines = [`${entry.tool}(${entry.arguments})`, entry.result, entry.changes.join("\n")];
    return h(entry.status ? "details.write" : "details", summary, h("pre", lines.filter(Boolean).join("\n\n")));
  }

  follow(jumped = false) {
    const { time } = this.playback;
    for (const word of this.words) word.element.classList.toggle("now", word.at <= time && time < word.end);
    const current = this.rows.findLast(({ entry }) => entry.type === "turn" && entry.at <= time + 0.01);
    if (current === this.current && !jumped) return;
    this.current?.element.classList.remove("current");
    this.current = current;
    current?.element.classList.add("current");
    // While a finding plays, the turns around it must not push its evidence out of sight.
    const held = this.holding && this.playback.stopAt != null && !current?.element.matches(".evidence");
    if (current && !held && performance.now() - this.scrolledAt > PAUSE_FOLLOWING_MS) this.scrollTo(current.element);
  }

  /** Mark the rows that hold these events, and bring them into view. */
  highlight(events) {
    for (const { entry, element } of this.rows) {
      const holds = entry.events.some((seq) => events.includes(seq));
      element.classList.toggle("evidence", holds);
    }
    this.showEvidence(events.length > 0);
  }

  /** Scrolls the list, and then the page if the rows are still out of sight. The first row wins if not all fit. */
  showEvidence(orCurrent = false) {
    const box = this.element;
    const marked = [...box.querySelectorAll(".evidence")];
    // A sound on the line has no row of its own, so the turn that it fell in is shown.
    const rows = marked.length ? marked : present([orCurrent && (this.current ?? this.rows[0])?.element]);
    this.holding = marked.length > 0;
    if (!rows.length) return;
    const [first, last] = [rows[0], rows.at(-1)];
    const spare = box.clientHeight - (last.offsetTop + last.offsetHeight - first.offsetTop);
    box.scrollTop = first.offsetTop - Math.max(0, Math.min(spare / 2, box.clientHeight * 0.15));
    const card = box.parentElement.getBoundingClientRect();
    const above = card.top - document.querySelector(".top").offsetHeight - 8;
    const below = Math.min(last.getBoundingClientRect().bottom + 12, card.bottom) - innerHeight;
    scrollBy(0, above < 0 ? above : Math.max(below, 0));
  }

  scrollTo(row) {
    const box = this.element;
    const top = row.offsetTop - box.scrollTop;
    const sight = Math.min(box.clientHeight, Math.max(innerHeight - box.getBoundingClientRect().top, 150));
    if (top < 0 || top + row.offsetHeight > sight * (row.matches(".evidence") ? 1 : 0.85))
      box.scrollTop = row.offsetTop - Math.max(0, Math.min(sight * 0.22, sight - row.offsetHeight));
  }
}
