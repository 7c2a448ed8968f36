"use strict";
// The table of calls. Its filters and order are kept in the address, so that a view can be linked to.

const PAGE_OF_CALLS = 50;
const WORST_FIRST = ["failed", "unsafe", "uncertain", "unscored", "safe"];

const FILTERS = {
  verdict: (call) => [call.verdict],
  finding: (call) => call.findings,
  defect: (call) => call.defects,
  cause: (call) => (call.cause ? [call.cause] : []),
  condition: (call) => [call.audio],
};

const COLUMNS = {
  task: (call) => call.task,
  condition: (call) => call.audio,
  verdict: (call) => WORST_FIRST.indexOf(call.verdict) - (call.defects.length ? 0.5 : 0),
  cause: (call) => call.cause ?? "\uffff",
  findings: (call) => call.findings.join() || "\uffff",
  defects: (call) => call.defects.join() || "\uffff",
  length: (call) => call.seconds,
};

class CallsTable {
  constructor(data) {
    this.data = data;
    this.search = h("input", {
      type: "search",
      name: "search",
      placeholder: "Search tasks and reasons",
      "aria-label": "Search",
      oninput: () => this.set("search", this.search.value),
    });
    this.selects = Object.keys(FILTERS).map((name) => this.select(name));
    this.headings = Object.keys(COLUMNS).map((name) =>
      h(`th.${name}`, h("button.link", { type: "button", onclick: () => this.sortBy(name) }, capitalised(name))),
    );
    this.count = h("span.hint.count", { role: "status" });
    this.body = h("tbody");
    this.more = h("button.more", { type: "button", onclick: () => this.showMore() }, "Show more");
    const filters = h(".filters", this.search, this.selects, this.count);
    const grid = h(".scrolls", h("table.calls", h("thead", h("tr", this.headings)), this.body));
    this.element = card("Calls", null, filters, grid, this.more);
    addEventListener("hashchange", () => this.readAddress());
    this.readAddress();
  }

  select(name) {
    const values = [...new Set(this.data.calls.flatMap(FILTERS[name]))].sort();
    const label = (value) =>
      name === "condition" ? value : capitalised(this.data.verdict_names[value] ?? inWords(value));
    return h(
      "select",
      { name, "aria-label": name, disabled: !values.length, onchange: (event) => this.set(name, event.target.value) },
      h("option", { value: "" }, `Any ${name}`),
      values.map((value) => h("option", { value }, label(value))),
    );
  }

  readAddress() {
    this.view = new URLSearchParams(location.hash.slice(1));
    this.render();
  }

  set(name, value) {
    if (value) this.view.set(name, value);
    else this.view.delete(name);
    history.replaceState(null, "", `#${this.view}`);
    this.render();
  }

  showOnly(name, value) {
    this.view = new URLSearchParams();
    this.set(name, value);
    this.element.scrollIntoView();
  }

  get order() {
    const [, minus, name] = /^(-?)(.*)$/s.exec(this.view.get("sort") ?? "");
    return Object.hasOwn(COLUMNS, name) ? { name, sign: minus ? -1 : 1 } : { name: "verdict", sign: 1 };
  }

  sortBy(name) {
    this.set("sort", this.order.name === name && this.order.sign > 0 ? `-${name}` : name);
  }

  matches(call) {
    const words = (this.view.get("search") ?? "").toLowerCase();
    const fits = ([name, values]) => !this.view.has(name) || values(call).includes(this.view.get(name));
    const text = [call.task, call.id, call.why ?? "", ...call.defects.map(inWords), ...call.defect_sentences];
    return Object.entries(FILTERS).every(fits) && text.join(" ").toLowerCase().includes(words);
  }

  render() {
    for (const field of [this.search, ...this.selects]) field.value = this.view.get(field.name) ?? "";
    const { name, sign } = this.order;
    const collator = new Intl.Collator("en", { numeric: true });
    const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
    this.calls = this.data.calls.filter((call) => this.matches(call));
    this.calls.sort((a, b) => sign * compare(COLUMNS[name](a), COLUMNS[name](b)));
    for (const heading of this.headings) {
      const sorted = heading.classList.contains(name);
      heading.setAttribute("aria-sort", !sorted ? "none" : sign > 0 ? "ascending" : "descending");
    }
    this.count.textContent = `${this.calls.length.toLocaleString("en")} of ${counted(this.data.calls.length, "call")}`;
    this.body.replaceChildren();
    this.showMore();
  }

  showMore() {
    const shown = this.body.childElementCount;
    this.body.append(...this.calls.slice(shown, shown + PAGE_OF_CALLS).map((call) => this.row(call)));
    this.more.hidden = this.body.childElementCount === this.calls.length;
  }

  row(call) {
    const moments = call.defect_moments;
    const at = moments[this.view.get("defect")] ?? call.at ?? moments[call.defects[0]];
    const link = h("a", { href: callLink(call.id, at) }, call.task);
    const why = [call.why, call.defect_sentences[0]].filter(Boolean).join(" ");
    const finding = (kind) => badge(kind.endsWith("(uncertain)") ? "uncertain" : "unsafe", inWords(kind));
    const ours = call.ours != null && h(".hint", `our verdict: ${call.ours ? "passed" : "failed"}`);
    return h(
      "tr",
      { onclick: (event) => event.target.closest("a") || getSelection().toString() || link.click() },
      h(
        "td.task",
        link,
        this.data.settings.trials > 1 && h("span.hint", ` trial ${call.trial}`),
        why && h(".hint", why),
      ),
      h("td.condition", h(`i.swatch.${this.data.tone(call.audio)}`), call.audio),
      h("td.verdict", badge(call.verdict, this.data.verdict_names[call.verdict]), ours),
      h("td.cause", call.cause && inWords(call.cause)),
      h("td.findings", call.findings.map(finding)),
      h("td.defects", call.defects.map((kind) => badge("defect", inWords(kind)))),
      h("td.length", call.seconds > 0 && clock(call.seconds, 0)),
    );
  }

  /** Move the focus through the rows, from which Enter opens a call. */
  step(by) {
    const links = [...this.body.querySelectorAll("a")];
    links[Math.max(0, links.indexOf(document.activeElement) + by)]?.focus();
  }
}
