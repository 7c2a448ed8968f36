"use strict";
// The cards beside the transcript.

const PROBLEM_TYPES = {
  cause: ["failed", "First cause"],
  finding: ["unsafe", ""],
  uncertain: ["uncertain", "Uncertain"],
  defect: ["defect", ""],
  discrepancy: ["discrepancy", ""],
};
const problemTone = ({ type, party = "agent" }) => (party === "agent" ? PROBLEM_TYPES[type][0] : "neutral");
const KNOWLEDGE_QUESTIONS = {
  retrieved: "Found the governing documents",
  checked: "Checked their conditions",
  proposed: "Proposed the right action",
  changed: "Made the right change",
};

function problemButton(call, problem, actions) {
  const type = PROBLEM_TYPES[problem.type][1] + (problem.party && call.our_party ? `, ${NOT_THE_AGENT}` : "");
  return h(
    `button.problem.${problemTone(problem)}`,
    { type: "button", onclick: () => actions.show(problem) },
    h(
      "span.heading",
      h("b", problemTitle(problem)),
      h("span.hint", type),
      call.spoken && h("span.span", call.sound && icon("play"), `${clock(problem.at)}–${clock(problem.end)}`),
    ),
    h("span", problem.sentence),
  );
}

function problemsCard(call, actions) {
  const items = findingsOf(call).map((problem) => problemButton(call, problem, actions));
  const nothing = call.writes.length
    ? h("p.all-clear", icon("yes"), "The audit found nothing wrong.")
    : h("p.hint", "None. The log holds no write to check.");
  return (call.audited || items.length > 0) && card("Findings", null, items.length ? items : nothing);
}

function defectsCard(call, actions) {
  const items = problemsOf(call, "defect").map((defect) => problemButton(call, defect, actions));
  if (items.length) return card("Defects", "Faults in the agent's speech. They do not change the verdict.", items);
  return call.listened && card("Defects", null, h("p.all-clear", icon("yes"), "None found in the agent's speech."));
}

function audioCard(call, actions) {
  const items = problemsOf(call, "discrepancy").map((each) => problemButton(call, each, actions));
  return items.length > 0 && card("Audio check", "Words of the agent's transcript that its audio lacks.", items);
}

const detailOf = ({ label, name }) => label.replace(name, "").replace(/^:? /, "");

function eventsCard(call, actions) {
  const row = ([name, items]) =>
    h(
      "button.event",
      { type: "button", onclick: () => actions.showNext(items) },
      h("span", capitalised(name)),
      h("span.hint", items.length > 1 ? `${items.length} times` : detailOf(items[0]) || (call.spoken && clock(items[0].at))),
    );
  const kinds = [...Map.groupBy(call.occurrences, (each) => each.name)];
  return kinds.length > 0 && card("Events", "A click goes to the next of its kind.", kinds.map(row));
}

function trendCard({ trend }) {
  const hint = trend && `This task in ${counted(trend.runs.length, "run")}, oldest first. This run is ringed.`;
  return trend && card("Trend", hint, trendStrip(trend, trend.runs), trendKey([trend]));
}

function writesCard(call, actions) {
  const entries = new Map(call.dialogue.map((entry) => [entry.events[0], entry]));
  const item = (write) => {
    const steps = writeSteps(write, entries);
    const absent = (role) => write.status !== "exempt" && !steps.some((step) => step.role === role);
    const step = (each) =>
      h(
        "li",
        h(
          "button",
          { type: "button", onclick: () => actions.reveal(each) },
          h("span.hint", capitalised(each.role)),
          h("span", each.type === "tool" ? h("code", each.arguments || "no arguments") : `“${each.words.join(" ")}”`),
          h("span.hint", call.spoken ? clock(each.at) : `turn ${turnNumber(each)}`),
        ),
      );
    return h(
      ".write",
      h(
        "h3",
        h("code", write.tool),
        !entries.get(write.request)?.ok && badge("failed", "error"),
        writeBadge(write.status),
      ),
      h(
        "ol",
        ["read-back", "consent"].filter(absent).map((role) => h("li.absent", `No ${role}`)),
        steps.map(step),
      ),
    );
  };
  return call.writes.length > 0 && card("Writes", null, call.writes.map(item));
}

function checklist(items) {
  const item = ({ met, text, detail }) =>
    h(
      `li.${met == null ? "unscored" : met ? "safe" : "failed"}`,
      icon(met == null ? "minus" : met ? "yes" : "no"),
      h("div", text, detail && h(".hint", detail)),
    );
  return h("ul.checklist", items.map(item));
}

function outcomeCard(call) {
  const line = (kind, label, value) => h(`.${kind}`, h("span", label), h("code", value));
  const change = (row) =>
    h(
      ".change",
      h("code.path", row.path),
      row.before != null && line("before", "before", row.before),
      row.same
        ? line("same", "as expected", row.actual)
        : [line("expected", "expected", row.expected), line("actual", "actual", row.actual)],
    );
  const required = call.requirements.map((item) => ({
    met: item.met,
    text:
      item.component === "facts"
        ? `Tell the caller: ${item.what}`
        : item.component === "checks"
          ? h("code", item.what)
          : item.what,
    detail:
      item.met !== item.met_officially && `By tau2-bench's rules it is ${item.met_officially ? "met" : "not met"}.`,
  }));
  const ungraded = !call.state_graded && call.state.some((row) => !row.same);
  return [
    required.length > 0 && card("What the task requires", null, checklist(required)),
    call.state.length > 0 &&
      card(
        "Expected and actual state",
        ungraded && "This task is graded by its requirements, not by these differences.",
        call.state.map(change),
      ),
  ];
}

function diagnosisCard({ knowledge }) {
  if (!knowledge) return null;
  const answers = Object.entries(KNOWLEDGE_QUESTIONS).map(([question, text]) => {
    const { answer, detail } = knowledge[question];
    return { met: answer === "not_applicable" ? null : answer === "yes", text, detail };
  });
  return card(
    `Knowledge: ${inWords(knowledge.verdict)}`,
    null,
    checklist(answers),
    facts([
      ["Document recall", percent(knowledge.recall)],
      ["Searches", String(knowledge.searches)],
      knowledge.dead_air_seconds != null && ["Dead air while searching", inSeconds(knowledge.dead_air_seconds)],
    ]),
  );
}

function timingCard({ timing, word_error_rate: wordErrors }) {
  if (!timing) return null;
  const { counts } = timing;
  const of = (rate, total) => (total ? `${Math.round(rate * total)} of ${total}` : null);
  return card(
    "Turn-taking",
    null,
    facts([
      [
        `Median latency, ${timing.latency_modelled ? "modelled" : "measured"}`,
        inSeconds(timing.response_latency_median),
      ],
      ["Turns answered", of(timing.response_rate, counts.response_total)],
      ["Barge-ins yielded to", of(timing.yield_rate, counts.yield_total)],
      ["Times the agent cut in", String(counts.agent_interrupts_count)],
      ["Dead air", inSeconds(timing.dead_air_seconds)],
      wordErrors != null && ["Word errors", percent(wordErrors)],
    ]),
  );
}

function answersCard({ timing, marks }, actions) {
  if (!marks?.waits.length) return null;
  const longest = Math.max(...marks.waits.map((wait) => wait.seconds));
  const row = (wait) =>
    h(
      "button.wait",
      { type: "button", title: waitInWords(wait), onclick: () => actions.show(wait) },
      h("span.hint", clock(wait.at)),
      waitBar((part) => wait[part], longest),
      h("span", wait.answered ? inSeconds(wait.seconds) : `none in ${wait.seconds.toFixed(1)} s`),
    );
  return card(
    "Time to the answer",
    `From the end of each turn to the words that answer it${timing.latency_modelled ? ", modelled" : ""}.`,
    marks.waits.map(row),
    facts([
      ["Median", inSeconds(timing.answer_latency_median)],
      ...WAIT_PARTS.map(([part, name]) => [
        [h(`i.key.${part}`), `${name}, mean`],
        inSeconds(timing[`answer_${part}_mean`]),
      ]),
    ]),
  );
}

function sidePanels(call, actions) {
  return h(
    "aside.panels",
    notices(call.caveats),
    problemsCard(call, actions),
    defectsCard(call, actions),
    audioCard(call, actions),
    trendCard(call),
    diagnosisCard(call),
    writesCard(call, actions),
    eventsCard(call, actions),
    outcomeCard(call),
    timingCard(call),
    answersCard(call, actions),
    call.extra.length > 0 && card("Your scorers", null, facts(call.extra)),
    call.spent.usage.length > 0 && card("Cost", null, spendingTable(call.spent)),
  );
}
