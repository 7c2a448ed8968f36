"use strict";
// A task's history over many runs, on both pages.

const TREND_MARKS = {
  safe: ["safe", "passed safely"],
  unsafe: ["unsafe", "not safely"],
  failed: ["failed", "failed"],
  mixed: ["defect", "trials differ"],
  unscored: ["unscored", "unscored"],
  absent: ["absent", "not run"],
};
const TREND_TONES = { broken: "failed", flaky: "unsafe", always_failing: "neutral", fixed: "safe" };

const trendBadge = (task) => badge(TREND_TONES[task.status], task.status_name);

/** A square for each run, oldest first. */
function trendStrip(task, runs) {
  const square = (mark, index) => {
    const [tone, name] = TREND_MARKS[mark];
    const title = `${index + 1}. ${runs[index].name}: ${name}`;
    return h(`i.${tone}`, { title, role: "img", "aria-label": title, "aria-current": runs[index].current && "true" });
  };
  return h("span.strip", task.marks.map(square));
}

function trendKey(tasks) {
  const used = Object.entries(TREND_MARKS).filter(([mark]) => tasks.some((task) => task.marks.includes(mark)));
  return h(
    "p.hint.strip-key",
    used.map(([, [tone, name]]) => h("span.strip", h(`i.${tone}`), name)),
  );
}
