"use strict";
// What is drawn over and under the waveforms. Positions are shares of the call, so they hold at any zoom.

const RULER_STEPS = [0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
const LEAST_PIXELS_PER_LABEL = 70;
const LONG_WAIT = 2; // seconds; shorter ones would fill the lane

const problemsOf = (call, ...types) => call.problems.filter((problem) => types.includes(problem.type));
const findingsOf = (call) => problemsOf(call, "cause", "finding", "uncertain");
const problemTitle = ({ kind, rule }) => (rule ? `Rule ${rule}` : capitalised(inWords(kind)));

class Lanes {
  constructor(call, duration, actions) {
    Object.assign(this, { call, duration, actions });
    this.entries = new Map(call.dialogue.map((entry) => [entry.events[0], entry]));
    const lanes = [
      ["Line", this.line()],
      ...["Network", "Echo", "Room", "Habits", "Attempts", "Transfer"].map((name) => [name, this.occurrences(name)]),
      ["Waits", call.marks.waits.filter((wait) => wait.seconds >= LONG_WAIT).map((wait) => this.wait(wait))],
      ["Tools", this.tools()],
      ["Writes", call.writes.flatMap((write) => this.chain(write))],
      ...this.problemLanes("Findings", findingsOf(call)),
      ...this.problemLanes("Defects", problemsOf(call, "defect")),
      ["Audio", problemsOf(call, "discrepancy").map((each) => this.problem(each))],
    ].filter(([, marks]) => marks.length);
    this.names = lanes.map(([name]) => name);
    this.ruler = h(".ruler");
    this.element = h(
      ".lanes",
      this.overWaves(),
      lanes.map(([, marks]) => h(".lane", marks)),
      this.ruler,
    );
  }

  mark(kind, at, end, { title, label, onclick } = {}) {
    const share = (seconds) => `${(seconds / this.duration) * 100}%`;
    const style = { left: share(at), width: end == null ? "" : share(Math.min(end, this.duration) - at) };
    const clicked =
      onclick &&
      ((event) => {
        event.stopPropagation(); // the waveform would seek to the pointer
        onclick();
      });
    return h(`.mark.${kind}`, { title, style, onclick: clicked }, label && h("span", label));
  }

  overWaves() {
    const { marks, dialogue } = this.call;
    const cuts = dialogue.filter((turn) => turn.unplayed && turn.would_end > turn.end);
    return h(
      ".waves",
      ["caller", "agent"].map((side) => marks[side].map(([at, end]) => this.mark(`speech.${side}`, at, end))),
      cuts.map((turn) =>
        this.mark(`cut.${turn.speaker}`, turn.end, turn.would_end, { title: `Never played: ${turn.unplayed}` }),
      ),
      marks.overlaps.map(([at, end]) =>
        this.mark("overlap", at, end, { title: `Both speak for ${inSeconds(end - at)}` }),
      ),
    );
  }

  labelled(kind, at, end, label) {
    return this.mark(kind, at, end, { label, title: capitalised(label), onclick: () => this.actions.play(at, end) });
  }

  /** A short mark is drawn after a long one, so that it can still be clicked. */
  occurrences(lane) {
    const stands = (each) => ["Network", "Attempts"].includes(lane) || each.kind === "bystander";
    const kind = (each) => (lane === "Habits" ? "effect.habit" : stands(each) ? "effect.notable" : "effect");
    const mark = (each) =>
      this.mark(each.end > each.at ? kind(each) : "pin.exempt", each.at, each.end > each.at ? each.end : null, {
        label: each.end > each.at && each.label,
        title: capitalised(each.label),
        onclick: () => this.actions.show(each),
      });
    const own = this.call.occurrences.filter((each) => each.lane === lane);
    return own.sort((a, b) => b.end - b.at - (a.end - a.at)).map(mark);
  }

  line() {
    const { marks, dialogue } = this.call;
    return [
      ...marks.dead_air.map(([at, end]) => this.labelled("silence", at, end, `dead air, ${(end - at).toFixed(1)} s`)),
      ...this.occurrences("Line"),
      ...dialogue.filter((entry) => entry.type === "stress").map((entry) => this.pin("pin.stress", entry, entry.text)),
    ];
  }

  pin(kind, entry, title) {
    return this.mark(kind, entry.at, null, { title, onclick: () => this.actions.reveal(entry) });
  }

  tools() {
    return this.call.dialogue
      .filter((entry) => entry.type === "tool")
      .map((use) =>
        this.pin(`tool.${use.ok ? use.by : "failed"}`, use, `${capitalised(use.by)}: ${use.tool}(${use.arguments})`),
      );
  }

  /** A write, tied by a line to its read-back and its consent. */
  chain(write) {
    const steps = writeSteps(write, this.entries);
    const [first, last] = [Math.min(...steps.map((step) => step.at)), Math.max(...steps.map((step) => step.end))];
    const onclick = () => this.actions.play(first, last);
    return [
      this.mark(`tie.${write.status}`, first, last),
      ...steps.map((step) =>
        step.type === "tool"
          ? this.mark(`pin.${write.status}`, step.at, null, { title: `${write.tool}: ${write.status}`, onclick })
          : this.mark(`step.${step.speaker}`, step.at, step.end, {
              label: step.role,
              title: step.words.join(" "),
              onclick,
            }),
      ),
    ];
  }

  wait(wait) {
    const label = `${wait.answered ? "" : "no answer, "}${wait.seconds.toFixed(1)} s`;
    const onclick = () => this.actions.show(wait);
    return this.mark("waited", wait.at, wait.end, { label, title: waitInWords(wait), onclick });
  }

  problemLanes(name, problems) {
    return apart(problems).map((row, index) => [index ? "" : name, row.map((each) => this.problem(each))]);
  }

  problem(problem) {
    const options = {
      label: problem.rule ?? inWords(problem.kind),
      title: problem.sentence,
      onclick: () => this.actions.show(problem),
    };
    return this.mark(`problem.${problem.type}`, problem.at, problem.end, options);
  }

  drawRuler(pixelsPerSecond) {
    const step = RULER_STEPS.find((each) => each * pixelsPerSecond >= LEAST_PIXELS_PER_LABEL) ?? RULER_STEPS.at(-1);
    const count = Math.ceil((this.duration - LEAST_PIXELS_PER_LABEL / 2 / pixelsPerSecond) / step);
    const tick = (_, index) => this.mark("tick", index * step, null, { label: clock(index * step, step < 1 ? 2 : 0) });
    this.ruler.replaceChildren(...Array.from({ length: count }, tick));
  }
}

/** Rows in which no span covers another. */
function apart(spans) {
  const rows = [];
  for (const span of spans) {
    const free = rows.find((row) => row.every((other) => other.end < span.at || span.end < other.at));
    if (free) free.push(span);
    else rows.push([span]);
  }
  return rows;
}

/** The transcript's entries for a write's read-back, consent and request, in order of time. */
function writeSteps(write, entries) {
  const roles = [
    ...write.read_back.map((seq) => [seq, "read-back"]),
    [write.consent, "consent"],
    [write.request, "write"],
  ];
  return roles
    .filter(([seq]) => entries.has(seq))
    .map(([seq, role]) => ({ ...entries.get(seq), role }))
    .sort((a, b) => a.at - b.at);
}
