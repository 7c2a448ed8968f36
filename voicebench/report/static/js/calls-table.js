"use strict";
// The table of calls. The address holds its filters, its order, how many rows show and the last one opened.

const PAGE_OF_CALLS = 50;
const HEADINGS = { wait: "Slowest answer" };

class CallsTable {
  constructor(data) {
    this.data = data;
    this.list = new CallList(data);
    this.search = h("input", {
      type: "search",
      name: "search",
      placeholder: "Search anything in a row",
      "aria-label": "Search",
      oninput: () => this.set("search", this.search.value),
      onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), this.step(1)),
    });
    this.selects = Object.keys(FILTERS).map((name) => this.select(name));
    const used = (name) => this.list.calls.some((call) => ![0, LAST].includes(COLUMNS[name](call)));
    this.columns = Object.keys(COLUMNS).filter((name) => name === "verdict" || used(name));
    this.headings = this.columns.map((name) =>
      h(
        `th.${name}`,
        h("button.link", { type: "button", onclick: () => this.sortBy(name) }, HEADINGS[name] ?? capitalised(name)),
      ),
    );
    this.count = h("span.hint.count", { role: "status" });
    this.clear = h("button", { type: "button", onclick: () => this.showOnly("sort", this.view.get("sort")) }, "Clear");
    this.body = h("tbody");
    this.more = h("button.more", { type: "button", onclick: () => this.showMore() }, "Show more");
    const filters = h(".filters", this.search, this.selects, this.clear, this.count);
    const grid = h(".scrolls", h("table.calls", h("thead", h("tr", this.headings)), this.body));
    this.element = card("Calls", null, filters, grid, this.more);
  }

  select(name) {
    const values = [...new Set(this.list.calls.flatMap(FILTERS[name]))].sort();
    const label = (value) =>
      name === "verdict"
        ? capitalised(this.data.verdict_names[value])
        : ["task", "condition", "rule", "persona"].includes(name)
          ? value
          : capitalised(inWords(value));
    const hidden = !values.length || (name === "persona" && !this.list.hasPersonas);
    return h(
      "select",
      { name, "aria-label": name, hidden, onchange: (event) => this.set(name, event.target.value) },
      h("option", { value: "" }, `Any ${name}`),
      values.map((value) => h("option", { value }, label(value))),
    );
  }

  /** Once the table is in the page, so that it can scroll to where the reader left off. */
  readAddress() {
    this.view = new URLSearchParams(location.hash.slice(1));
    this.render();
    const left = this.calls.findIndex((call) => call.id === this.view.get("call"));
    if (left >= 0) this.focusRow(left, "center");
    else if (this.view.size) this.element.scrollIntoView();
  }

  remember(name, value) {
    if (value) this.view.set(name, value);
    else this.view.delete(name);
    history.replaceState(null, "", `#${this.view}`);
  }

  set(name, value) {
    this.view.delete("shown");
    this.view.delete("call");
    this.remember(name, value);
    this.render();
  }

  showOnly(name, value) {
    this.view = new URLSearchParams();
    this.set(name, value);
    this.element.scrollIntoView();
  }

  sortBy(name) {
    const { name: sorted, sign } = CallList.order(this.view);
    const descending = sorted === name ? sign > 0 : name === "wait";
    this.set("sort", descending ? `-${name}` : name);
  }

  render() {
    for (const field of [this.search, ...this.selects]) {
      field.value = this.view.get(field.name) ?? "";
      field.classList.toggle("set", this.view.has(field.name));
    }
    const { name, sign } = CallList.order(this.view);
    this.calls = this.list.select(this.view);
    for (const heading of this.headings) {
      const sorted = heading.classList.contains(name);
      heading.setAttribute("aria-sort", !sorted ? "none" : sign > 0 ? "ascending" : "descending");
    }
    this.clear.hidden = !["search", ...Object.keys(FILTERS)].some((filter) => this.view.has(filter));
    this.count.textContent = `${this.calls.length.toLocaleString("en")} of ${counted(this.data.calls.length, "call")}`;
    this.body.replaceChildren();
    this.showUpTo(Math.max(PAGE_OF_CALLS, Number(this.view.get("shown")) || 0));
  }

  showUpTo(count) {
    this.body.append(...this.calls.slice(this.body.childElementCount, count).map((call) => this.row(call)));
    this.more.hidden = this.body.childElementCount === this.calls.length;
  }

  showMore(count = this.body.childElementCount + PAGE_OF_CALLS) {
    this.showUpTo(count);
    this.remember("shown", count);
  }

  row(call) {
    const words = this.list.words(call);
    const opened = () => this.remember("call", call.id);
    const link = h("a", { href: this.list.link(call, this.view), onclick: opened }, words.task);
    const note = (text) => text && h(".hint", text);
    const tone = (text) => (text.endsWith("(uncertain)") ? "uncertain" : text.endsWith(")") ? "unscored" : "unsafe");
    const cells = {
      task: [
        link,
        words.trial && h("span.hint", ` ${words.trial}`),
        words.why && h(".hint.why", words.why),
        words.events.length > 0 && h(".events", words.events.map((text) => [h("span.act", text), " "])),
      ],
      condition: [h(`i.swatch.${this.data.tone(call.audio)}`), words.condition],
      verdict: [badge(call.verdict, words.verdict), note(words.ours), call.trend && h("div", trendBadge(call.trend))],
      cause: [words.cause, words.party && h("div", badge("neutral", words.party))],
      findings: words.findings.map((text) => [badge(tone(text), text), " "]),
      defects: words.defects.map((text) => [badge("defect", text), " "]),
      wait: words.wait,
      length: words.length,
    };
    return h(
      "tr",
      { onclick: (event) => event.target.closest("a") || getSelection().toString() || link.click() },
      this.columns.map((name) => h(`td.${name}`, cells[name])),
    );
  }

  /** Move the focus through the rows, from which Enter opens a call. */
  step(by) {
    const now = document.activeElement.closest(".calls tbody tr")?.sectionRowIndex ?? -1;
    if (this.calls.length) this.focusRow(Math.min(Math.max(0, now + by), this.calls.length - 1), "nearest");
  }

  focusRow(index, block) {
    if (index >= this.body.childElementCount) this.showMore((Math.floor(index / PAGE_OF_CALLS) + 1) * PAGE_OF_CALLS);
    const row = this.body.children[index];
    row.querySelector("a").focus({ preventScroll: true });
    row.scrollIntoView({ block });
  }
}
