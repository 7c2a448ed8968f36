"use strict";
// The finding, defect, wait or event whose evidence is marked. The address holds it, beside the moment.

const TAIL_SECONDS = 0.4; // played after a finding, so that its last word is not clipped

/** Gives each thing that can be marked its `names`, as the list's filters know it, and a `key` of its own. */
function markable(call) {
  const waits = call.marks?.waits ?? [];
  const slowest = Math.max(...waits.map((wait) => wait.seconds));
  const name = (item, ...names) => Object.assign(item, { names: present(names) });
  const items = [
    ...call.problems.map((each) =>
      name(each, each.type === "uncertain" ? `${each.kind} (uncertain)` : each.kind, each.rule),
    ),
    ...waits.map((wait) =>
      name(wait, "wait", !wait.answered && "never answered", wait.seconds === slowest && "slowest answer"),
    ),
    ...call.occurrences.map((each) => name(each, each.name)),
  ];
  const seen = new Map();
  for (const item of items) {
    const count = seen.set(item.names[0], (seen.get(item.names[0]) ?? 0) + 1).get(item.names[0]);
    item.key = count > 1 ? `${item.names[0]}.${count}` : item.names[0];
  }
  return items;
}

class Marked {
  constructor(call, playback, transcript) {
    Object.assign(this, { call, playback, transcript, items: markable(call), item: null, moved: false });
    this.element = h(".marked", { hidden: true, role: "status" });
    let waiting;
    const later = () => {
      clearTimeout(waiting); // browsers limit how often the address may change
      waiting = setTimeout(() => this.writeAddress(), 250);
    };
    playback.on("seek", () => (this.moved = true));
    playback.on("seek", later);
    playback.on("change", later);
    playback.on("change", () => this.button?.replaceChildren(icon(playback.playing ? "pause" : "play")));
    addEventListener("hashchange", () => this.readAddress());
  }

  play(item) {
    this.playback.playSpan(item.at, item.end + TAIL_SECONDS);
    this.mark(item);
    this.writeAddress();
  }

  /** The one after that which is marked, or the first. */
  playNext(items) {
    this.play(items[(items.indexOf(this.item) + 1) % items.length]);
  }

  mark(item, evidence = item?.evidence ?? []) {
    Object.assign(this, { item, moved: false });
    this.element.hidden = !item;
    if (item) this.describe(item);
    this.transcript.highlight(evidence);
  }

  describe(item) {
    const { playback } = this;
    const [title, sentence] = item.type
      ? [problemTitle(item), item.sentence]
      : item.name
        ? [capitalised(item.name), detailOf(item)]
        : ["Wait", waitInWords(item)];
    const toggle = () => (playback.playing ? playback.pause() : this.play(item));
    this.button = playback.audio && iconButton(playback.playing ? "pause" : "play", "Replay or stop", toggle);
    const clear = iconButton("no", "Clear the mark", () => (this.mark(null), this.writeAddress()));
    this.element.className = `marked ${item.type ? problemTone(item) : "neutral"}`;
    this.element.replaceChildren(...present([this.button, h("p", h("b", title), " ", sentence), clear]));
  }

  /** The start of what is marked, until the listener goes elsewhere. */
  get moment() {
    const { item, playback } = this;
    return item && !this.moved && playback.time < item.end + TAIL_SECONDS + 1 ? item.at : playback.time;
  }

  writeAddress() {
    const address = new URLSearchParams({ t: Number(this.moment.toFixed(2)) });
    if (this.item) address.set("finding", this.item.key);
    history.replaceState(null, "", `#${address}`);
  }

  /** #t=SECONDS alone also marks a finding that starts there, as in the commands that the terminal prints. */
  readAddress() {
    const address = new URLSearchParams(location.hash.slice(1));
    const [at, key] = [Number.parseFloat(address.get("t")), address.get("finding")];
    const startsThere = (each) => [each.at, each.moment].some((start) => Math.abs(start - at) < 0.011);
    const item = key
      ? (this.items.find((each) => each.key === key) ?? this.items.find((each) => each.names.includes(key)))
      : this.call.problems.find(startsThere);
    const elsewhere = Number.isFinite(at) && !(item && startsThere(item));
    if (!item && !elsewhere) return;
    this.playback.seek(elsewhere ? at : item.at);
    this.mark(item ?? null);
    this.moved = elsewhere;
  }
}
