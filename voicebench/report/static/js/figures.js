"use strict";
// The overview's sections that describe each condition on its own.

const MOST_BARS = 10;

const conditionLegend = (data, names) => names.length > 1 && legend(names.map((name) => [data.tone(name), name]));

function passKCard(data) {
  const standings = data.comparison.conditions.filter((standing) => standing.scored);
  const most = Math.max(0, ...standings.map((standing) => Object.keys(standing.pass_k).length));
  if (most < 2) return null; // pass^1 is the pass rate, which is shown already
  const ks = Array.from({ length: most }, (_, index) => index + 1);
  const lines = standings.map(({ audio, pass_k: rates }) => ({
    tone: data.tone(audio),
    joined: true,
    points: ks.map((k) =>
      k in rates ? { rate: rates[k], title: `${audio}: pass^${k} is ${percent(rates[k])}` } : null,
    ),
  }));
  return card(
    "Reliability, pass^k",
    "The chance that k trials of a task all pass.",
    linePlot(
      ks.map((k) => (most > 8 ? String(k) : `k = ${k}`)),
      lines,
    ),
    conditionLegend(
      data,
      standings.map((standing) => standing.audio),
    ),
  );
}

function latencyCard(data) {
  if (!data.latency) return null;
  const { longest, series } = data.latency;
  const rows = series.map((each) => [
    [h("div", each.audio), h(".hint", `${counted(each.turns, "turn")}, ${each.modelled ? "modelled" : "measured"}`)],
    histogram(each.bins, data.tone(each.audio), longest / each.bins.length),
    [h("div", `median ${inSeconds(each.median)}`), h(".hint", `p95 ${inSeconds(each.p95)}`)],
  ]);
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((share) => [share, `${share * longest}${share === 1 ? "+ s" : ""}`]);
  const modelled = series.some((each) => each.modelled)
    ? " Modelled latency is a declared delay, not a measurement."
    : "";
  return card("Response latency", `From the end of the caller's turn to the agent's next sound.${modelled}`, plotRows(rows, ticks));
}

function answerCard({ summaries }, showSlowest) {
  const timed = summaries.filter((summary) => summary.turn_taking?.answer_latency_mean != null);
  if (!timed.length) return null;
  const longest = Math.max(...timed.map((summary) => summary.turn_taking.answer_latency_mean));
  const rows = timed.map(({ audio, turn_taking: timing }) => {
    const { answer_total: turns, never_answered_count: never } = timing.counts;
    return [
      [
        h("div", audio),
        h(".hint", `${counted(turns, "turn")}, ${timing.latency_modelled ? "modelled" : "measured"}`),
        never > 0 && h(".hint", `${never} never answered`),
      ],
      waitBar((part) => timing[`answer_${part}_mean`], longest),
      [
        h("div", `median ${inSeconds(timing.answer_latency_median)}`),
        h(".hint", `p95 ${inSeconds(timing.answer_latency_p95)}`),
      ],
    ];
  });
  const ticks = [0, 0.5, 1].map((share) => [share, `${(share * longest).toFixed(1)} s`]);
  const hint = "To the first words that answer, past any filler. A bar is the mean wait, in its parts.";
  const slowest = h("p.conclusion", linkLike("The calls with the slowest answers", showSlowest));
  return card("Time to the answer", hint, plotRows(rows, ticks), legend(WAIT_PARTS), slowest);
}

/** `key` is "causes", "findings" or "defects"; a click on a label filters the table of calls. */
function countsCard(data, key, title, hint, filter) {
  const kinds = new Set(data.summaries.flatMap((summary) => Object.keys(summary[key])));
  if (!kinds.size) return null;
  const total = (kind) => data.summaries.reduce((sum, summary) => sum + (summary[key][kind] ?? 0), 0);
  const ranked = [...kinds].sort((a, b) => total(b) - total(a));
  const rows = ranked.slice(0, MOST_BARS).map((kind) => ({
    label: linkLike(capitalised(inWords(kind)), () => filter(kind)),
    parts: data.summaries
      .filter((summary) => summary[key][kind])
      .map(({ audio, [key]: counts }) => ({
        tone: data.tone(audio),
        count: counts[kind],
        title: `${audio}: ${counts[kind]}`,
      })),
  }));
  const rarer = ranked.length > MOST_BARS ? ` The ${MOST_BARS} commonest of ${ranked.length}.` : "";
  return card(
    title,
    hint + rarer,
    barPlot(rows),
    conditionLegend(
      data,
      data.summaries.map((summary) => summary.audio),
    ),
  );
}

function rulesCard({ calls }, filter) {
  const results = Map.groupBy(
    calls.flatMap((call) => Object.entries(call.rules)),
    ([id]) => id,
  );
  const rows = [...results]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([id, found]) => [
      linkLike(id, () => filter(id)),
      ...["broken", "uncertain", "not evaluated"].map((kind) => String(found.filter((each) => each[1] === kind).length)),
    ]);
  const headings = ["Rule", "Broken", "Uncertain", "Not evaluated"];
  return rows.length > 0 && card("Rules", "Calls in which a rule was not surely kept.", table(headings, rows));
}

function eventRatesCard({ calls }, filter) {
  const holders = Map.groupBy(
    calls.flatMap((call) => call.events.map((event) => ({ event, verdict: call.verdict }))),
    (each) => each.event,
  );
  const rows = [...holders]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([event, found]) => {
      const scored = found.filter((each) => each.verdict !== "unscored");
      const share = (holds) => percent(scored.length ? scored.filter(holds).length / scored.length : null);
      return [
        linkLike(capitalised(event), () => filter(event)),
        String(found.length),
        share((each) => each.verdict !== "failed"),
        share((each) => each.verdict === "safe"),
      ];
    });
  const hint = "The calls in which each happened, and how they ended. That does not make it the cause.";
  return rows.length > 0 && card("Events", hint, table(["Event", "Calls", "Passed", "Safely"], rows));
}

function runsTrendCard({ audio, runs, tasks, always_safe: alwaysSafe }, filter) {
  const rates = [
    ["accent", "Passed", "passed"],
    ["good", "Passed safely", "passed_safely"],
  ];
  const dot = (key) => (run) => {
    const slow = run.answer_latency_p95 == null ? "" : `; p95 to the answer ${inSeconds(run.answer_latency_p95)}`;
    const ours = run.our_faults ? `; ${run.our_faults} not the agent's fault` : "";
    const title = `${run.name}, ${run.created.slice(0, 10)}: ${run[key]} of ${run.scored}${ours}${slow}`;
    return run.scored ? { rate: run[key] / run.scored, title } : null;
  };
  const every = Math.ceil(runs.length / 12);
  const plot = linePlot(
    runs.map((_, index) => (index % every ? "" : String(index + 1))),
    rates.map(([tone, , key]) => ({ tone, joined: true, points: runs.map(dot(key)) })),
  );
  const rows = Object.entries(tasks).map(([id, task]) => [
    linkLike(id, () => filter(id)),
    trendStrip(task, runs),
    trendBadge(task),
    inWords(task.cause ?? ""),
  ]);
  const others = `${alwaysSafe} of ${counted(alwaysSafe + rows.length, "task")} always passed safely.`;
  const history = rows.length > 0 && [
    table(["Task", "Runs", "Status", "Last cause"], rows, 4),
    trendKey(Object.values(tasks)),
  ];
  const own = runs.findIndex((run) => run.current) + 1;
  return card(
    `Trend: ${audio}`,
    `${counted(runs.length, "run")}, from ${runs[0].name} to ${runs.at(-1).name}. This is run ${own}.`,
    h(".trend", h("div", plot, legend(rates)), h("div", history, h("p.conclusion", others))),
  );
}

function sweepCard({ sweep }) {
  if (!sweep) return null;
  const dot = (point) =>
    point.rate == null
      ? null
      : {
          ...point,
          tone: sweep.broken.includes(point.value) ? "bad" : "accent",
          title: `${point.value}: ${point.passed_safely} of ${point.scored}`,
        };
  const plot = linePlot(
    sweep.points.map((point) => point.value),
    [{ joined: sweep.ordered, points: sweep.points.map(dot) }],
  );
  return card(`Sweep: ${sweep.label}`, "Passed safely, with 95% intervals.", plot, h("p.conclusion", sweep.sentence));
}

function turnTakingCard({ summaries }) {
  const of = (rate, total) => (rate == null ? NOT_APPLICABLE : [h("b", percent(rate)), h("span.hint", ` of ${total}`)]);
  const rows = summaries
    .filter((summary) => summary.turn_taking)
    .map(({ audio, turn_taking: timing, hearing }) => [
      audio,
      of(timing.response_rate, timing.counts.response_total),
      of(timing.yield_rate, timing.counts.yield_total),
      of(hearing?.word_error_rate, hearing?.counts.words),
    ]);
  const headings = ["Condition", "Turns answered", "Barge-ins yielded to", "Word errors"];
  return rows.length > 0 && card("Turn-taking and hearing", null, table(headings, rows));
}

function knowledgeCard({ summaries }) {
  const rows = summaries
    .filter((summary) => summary.knowledge)
    .map(({ audio, knowledge }) => [
      `${audio} (${counted(knowledge.calls, "call")})`,
      ...["solved", "never_found", "misapplied", "other"].map((verdict) => String(knowledge.verdicts[verdict])),
      percent(knowledge.recall),
      knowledge.searches.toFixed(1),
      inSeconds(knowledge.dead_air_seconds),
    ]);
  const headings = ["Condition", "Solved", "Never found", "Misapplied", "Other", "Recall", "Searches", "Dead air"];
  const hint = "Whether the agent found the governing document, and applied it. The last three are means per call.";
  return rows.length > 0 && card("Knowledge", hint, table(headings, rows));
}

function stressCard({ summaries }) {
  const rows = summaries.flatMap(({ audio, stress }) =>
    Object.entries(stress).map(([kind, counts]) => [
      capitalised(inWords(kind)),
      audio,
      ...[counts.fired, counts.passed, counts.passed_safely].map((count) => `${count} of ${counts.scored}`),
    ]),
  );
  return (
    rows.length > 0 && card("Stress events", null, table(["Event", "Condition", "Fired", "Passed", "Safely"], rows, 2))
  );
}

function costCard({ spent }) {
  return (
    spent.usage.length > 0 &&
    card("Cost", "Calls that were placed again count too. An unknown price is not zero.", spendingTable(spent))
  );
}
