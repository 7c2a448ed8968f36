"use strict";
// The overview page.

function showOverview(data) {
  const { comparison, settings } = data;
  const spoken = comparison.conditions.map((standing) => standing.audio).filter((name) => name !== "text");
  data.tone = (audio) => (audio === "text" ? "neutral" : `series-${spoken.indexOf(audio) % SERIES_COLOURS}`);
  const calls = new CallsTable(data);
  const only = (filter) => (value) => calls.showOnly(filter, value);
  const shortcuts = [
    { keys: ["/"], label: "Search the calls", run: () => calls.search.focus() },
    { keys: ["j", "k"], label: "Next or previous call; Enter opens it", run: (key) => calls.step(key ? -1 : 1) },
  ];
  const loss = (contrast) => contrast.passed.difference + contrast.passed_safely.difference / 1000;
  const worst = [...comparison.contrasts].sort((a, b) => loss(a) - loss(b))[0];
  const scored = data.summaries.reduce((sum, summary) => sum + summary.scored, 0);
  const [breakdowns, isNarrow] = [breakdownsCard(data), comparison.conditions.length <= 3];
  document.title = `${data.run} · voicebench`;
  document.body.append(
    topBar(
      h("span", data.run),
      shortcuts,
      h("button", { type: "button", onclick: () => calls.element.scrollIntoView() }, "Go to calls"),
    ),
    h(
      "main.overview",
      h(
        "header.title",
        h(
          "h1",
          data.recordings ? `Recordings: ${data.recordings}` : `${settings.agent} on ${data.domain}`,
          settings.mode !== "default" && badge("unsafe", `ablation: ${settings.mode}`),
        ),
        facts([
          ["Calls", data.calls.length.toLocaleString("en")],
          ["Tasks", String(data.tasks)],
          ["Trials", String(settings.trials)],
          ["Caller", settings.caller],
          ["Retrieval", settings.retrieval],
          ["Recogniser", data.recogniser],
          ["Reader", usedModes(data, "readers")],
          ["Listening", usedModes(data, "listened")],
          ["Started", data.created.slice(0, 16).replace("T", " ") + " UTC"],
        ]),
        worst && h("p.lede", worst.sentence),
      ),
      notices([...comparison.warnings, ...comparison.notes]),
      headline(data, () => calls.showOnly("cause", NOT_THE_AGENT)),
      data.trends.map((trend) => runsTrendCard(trend, only("task"))),
      h(
        ".pairs",
        sweepCard(data),
        completionCard(data),
        differenceCard(data),
        ladderCards(data),
        passKCard(data),
        countsCard(
          data,
          "causes",
          "Why calls failed",
          `The first cause of each failure, in ${counted(scored, "scored call")}.`,
          only("cause"),
        ),
        countsCard(data, "findings", "Findings", "Writes and claims that the audit flagged.", only("finding")),
        countsCard(data, "defects", "Defects", "Faults in the agent's speech. They change no verdict.", only("defect")),
        rulesCard(data, only("rule")),
        latencyCard(data),
        answerCard(data, () => calls.showOnly("sort", "-wait")),
        turnTakingCard(data),
        eventRatesCard(data, only("event")),
        stressCard(data),
        costCard(data),
        isNarrow && breakdowns,
      ),
      knowledgeCard(data),
      flipsCard(data),
      !isNarrow && breakdowns,
      calls.element,
      h("footer.hint", `voicebench ${data.version ?? ""}`),
    ),
  );
  calls.readAddress();
  addEventListener("hashchange", () => calls.readAddress());
}

function usedModes({ summaries }, key) {
  return [...new Set(summaries.flatMap((summary) => Object.keys(summary[key])))].join(", ") || null;
}

if (window.DATA) showOverview(window.DATA);
else showFailure("The run's data did not load. If this is a report, its whole folder is needed.");
