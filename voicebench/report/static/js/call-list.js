"use strict";
// Which calls a view of the list holds, and in what order. The call page steps through the same view.

const WORST_FIRST = ["failed", "unsafe", "uncertain", "unscored", "safe"];
const NOT_THE_AGENT = "not the agent's fault";
const LAST = "\uffff";

const FILTERS = {
  task: (call) => [call.task],
  verdict: (call) => [call.verdict],
  finding: (call) => call.findings,
  rule: (call) => Object.keys(call.rules),
  defect: (call) => call.defects,
  cause: (call) => present([call.party && NOT_THE_AGENT, call.cause]),
  event: (call) => call.events,
  persona: (call) => present([call.persona]),
  trend: (call) => present([call.trend?.status]),
  condition: (call) => [call.audio],
};

const COLUMNS = {
  task: (call) => call.task,
  condition: (call) => call.audio,
  verdict: (call) => WORST_FIRST.indexOf(call.verdict) - (call.defects.length ? 0.5 : 0),
  cause: (call) => call.cause ?? LAST,
  findings: (call) => [...call.findings, ...Object.keys(call.rules)].join() || LAST,
  defects: (call) => call.defects.join() || LAST,
  wait: (call) => call.slowest_answer ?? 0,
  length: (call) => call.seconds,
};

const folded = (text) => inWords(text).toLowerCase();

class CallList {
  constructor(data) {
    this.data = data;
    const trends = new Map(data.trends.map((trend) => [trend.audio, new Map(Object.entries(trend.tasks))]));
    this.calls = data.calls.map((call) => ({ ...call, trend: trends.get(call.audio)?.get(call.task) }));
    this.hasPersonas = this.calls.some((call) => call.persona !== this.calls[0].persona);
  }

  /** All the words of a call's row. The table draws nothing else, so a search finds whatever it shows. */
  words(call) {
    const rule = ([id, result]) => `rule ${id}${result === "broken" ? "" : ` (${result})`}`;
    return {
      task: call.task,
      trial: this.data.settings.trials > 1 ? `trial ${call.trial}` : "",
      why: present([call.why, call.defect_sentences[0]]).join(" "),
      events: present([this.hasPersonas && call.persona && `persona: ${call.persona}`, call.events]),
      condition: call.audio,
      verdict: this.data.verdict_names[call.verdict],
      ours: call.ours == null ? "" : `our verdict: ${call.ours ? "passed" : "failed"}`,
      trend: call.trend?.status_name ?? "",
      cause: inWords(call.cause ?? ""),
      party: call.party ? NOT_THE_AGENT : "",
      findings: [
        ...call.findings.filter((kind) => !kind.startsWith("rule")).map(inWords),
        ...Object.entries(call.rules).map(rule),
      ],
      defects: call.defects.map(inWords),
      wait: call.slowest_answer == null ? "" : `${call.slowest_answer.toFixed(1)} s`,
      length: call.seconds > 0 ? clock(call.seconds, 0) : "",
    };
  }

  static order(view) {
    const [, minus, name] = /^(-?)(.*)$/s.exec(view.get("sort") ?? "");
    return Object.hasOwn(COLUMNS, name) ? { name, sign: minus ? -1 : 1 } : { name: "verdict", sign: 1 };
  }

  /** A search needs each of its words, or each phrase in quotation marks. */
  select(view) {
    const wanted = [...folded(view.get("search") ?? "").matchAll(/"([^"]+)"|[^\s"]+/g)].map((m) => m[1] ?? m[0]);
    const text = (call) =>
      (call.text ??= folded([call.id, Object.values(this.words(call)), call.defect_sentences].flat(2).join("\n")));
    const filters = Object.entries(FILTERS).filter(([name]) => view.has(name));
    const { name, sign } = CallList.order(view);
    const collator = new Intl.Collator("en", { numeric: true });
    const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
    return this.calls
      .filter((call) => filters.every(([name, values]) => values(call).includes(view.get(name))))
      .filter((call) => wanted.every((word) => text(call).includes(word)))
      .sort((a, b) => sign * compare(COLUMNS[name](a), COLUMNS[name](b)));
  }

  /** A call's page within this view, open at what the view looks for or else at the call's worst fault. */
  link(call, view) {
    const sought = ["rule", "finding", "defect", "event"].map((name) => view.get(name)).find(Boolean);
    const slowest = CallList.order(view).name === "wait" && "slowest answer";
    const finding = sought || slowest || call.cause || call.findings[0] || call.defects[0];
    const list = new URLSearchParams([...view].filter(([name]) => name !== "shown" && name !== "call"));
    const page = `${callLink(call.id)}&${new URLSearchParams({ list })}`;
    return finding ? `${page}#${new URLSearchParams({ finding })}` : page;
  }
}
