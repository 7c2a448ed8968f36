"use strict";
// The overview's sections that set conditions against each other.

const FLIPS_SHOWN = 6;

function defectCount({ defects, listened }) {
  const count = Object.values(defects).reduce((sum, each) => sum + each, 0);
  return count || Object.keys(listened).some((mode) => mode !== "off") ? String(count) : "not checked";
}

function headline(data, showOurFaults) {
  const { conditions, contrasts } = data.comparison;
  const tile = (standing) => {
    const contrast = contrasts.find((each) => each.label === standing.label);
    const { interval: rate, our_faults: ours } = standing;
    return h(
      "section.card.tile",
      h("h2", h(`i.swatch.${data.tone(standing.audio)}`), standing.label),
      h("p.big", rate ? percent(rate.rate) : "–"),
      h("p.hint", rate ? `${standing.passed} of ${standing.scored} passed` : "No verdicts"),
      facts([
        rate && ["95% interval", `${whole(rate.low * 100)}–${percent(rate.high)}`],
        rate && ["Passed safely", `${standing.passed_safely} of ${standing.scored}`],
        standing.uncertain > 0 && ["Uncertain", String(standing.uncertain)],
        Object.keys(standing.listened).length > 0 && ["Defects", defectCount(standing)],
        ...Object.entries(ours.parties).map(([party, count]) => [
          linkLike(`Failed through our ${party}`, showOurFaults),
          String(count),
        ]),
        ours.calls > 0 &&
          ours.other_calls > 0 && [
            "Passed, without those",
            `${standing.passed} of ${ours.other_calls} (${percent(ours.pass_rate_without)})`,
          ],
        standing.passed_by_our_verdict != null && [
          "By our verdict",
          `${standing.passed_by_our_verdict} of ${standing.scored}`,
        ],
        standing.scored < standing.calls && ["Not scored", `${standing.calls - standing.scored} of ${standing.calls}`],
        contrast?.kept != null && ["Text score kept", percent(contrast.kept)],
      ]),
    );
  };
  return h(".tiles", conditions.map(tile));
}

function completionCard(data) {
  const mark = (tone, name, rate) =>
    whisker(
      tone,
      rate.low,
      rate.rate,
      rate.high,
      `${name}: ${percent(rate.rate)} (${percent(rate.low)}–${percent(rate.high)})`,
    );
  const rows = data.comparison.conditions
    .filter((standing) => standing.interval)
    .map((standing) => [
      standing.label,
      h(".gridded", mark("accent", "Passed", standing.interval), mark("good", "Passed safely", standing.safe_interval)),
      [
        h("div", `${standing.passed} of ${standing.scored}`),
        h(".hint", `${standing.passed_safely} of ${standing.scored}`),
      ],
    ]);
  return (
    rows.length > 0 &&
    card(
      "Completion",
      `With 95% intervals that resample tasks.${data.settings.trials > 1 ? "" : " With one trial, pass^k is the pass rate."}`,
      plotRows(rows, PERCENT_TICKS),
      legend([
        ["accent", "Passed"],
        ["good", "Passed safely"],
      ]),
    )
  );
}

function differencePlot(contrasts, label, measure = "passed") {
  const widest = Math.max(...contrasts.flatMap((contrast) => [-contrast[measure].low, contrast[measure].high]));
  const reach = [0.1, 0.2, 0.4, 0.6, 0.8].find((each) => each >= widest) ?? 1;
  const place = (difference) => (difference / reach + 1) / 2;
  const rows = contrasts.map((contrast) => {
    const change = contrast[measure];
    const tone = change.may_be_noise ? "neutral" : change.difference < 0 ? "bad" : "good";
    const interval = `${points(change.low)} to ${points(change.high)}`;
    const reading = change.difference === 0 ? "no change" : change.may_be_noise ? "may be noise" : "beyond noise";
    const unpaired = contrast.unpaired > 0 && `, ${contrast.unpaired} unpaired`;
    return [
      [h("div", label(contrast)), h(".hint", `${change.before} → ${change.after} of ${contrast.pairs}`, unpaired)],
      h(".gridded.centred", whisker(tone, place(change.low), place(change.difference), place(change.high), interval)),
      [h("div", h("b", points(change.difference)), ` (${interval})`), h(".hint", reading)],
    ];
  });
  return plotRows(
    rows,
    [-1, -0.5, 0, 0.5, 1].map((part) => [place(part * reach), points(part * reach)]),
  );
}

function differenceCard({ comparison: { contrasts } }) {
  if (!contrasts.length) return null;
  const plot = h("div");
  const choices = [
    ["passed", "Passed"],
    ["passed_safely", "Passed safely"],
  ].map(([measure, name]) => h("button", { type: "button", value: measure, onclick: () => show(measure) }, name));
  const show = (measure) => {
    plot.replaceChildren(differencePlot(contrasts, (contrast) => contrast.label, measure));
    for (const choice of choices) choice.setAttribute("aria-pressed", choice.value === measure);
  };
  show("passed");
  const hint = "In points, over calls paired by task and trial, with 95% intervals.";
  return card(`Against ${contrasts[0].against}`, hint, plot, h(".segments", choices));
}

function ladderCards({ comparison }) {
  const label = (rung) => h("span", { title: `${rung.label} against ${rung.against}` }, capitalised(rung.factor));
  return comparison.ladders.map((ladder) =>
    card(
      "Where the loss comes from",
      "Speech is clean against text. Each other factor is against clean.",
      differencePlot(ladder.rungs, label),
      h("p.conclusion", ladder.sentence),
    ),
  );
}

function flipsCard(data) {
  const flips = data.comparison.contrasts.flatMap((contrast) => contrast.flips.map((flip) => ({ ...flip, contrast })));
  if (!flips.length) return null;
  flips.sort((a, b) => b.worse - a.worse || (b.after === "failed") - (a.after === "failed"));
  const side = (label, verdict) => badge(verdict, `${label}: ${data.verdict_names[verdict]}`);
  const row = (flip) =>
    h(
      "li",
      h("div", h("b", flip.task), h("span.hint", ` trial ${flip.trial}`)),
      h(".turned", side(flip.contrast.against, flip.before), "→", side(flip.contrast.label, flip.after)),
      h("p", flip.reason && [h("b", `${capitalised(inWords(flip.reason.kind))}. `), flip.reason.sentence]),
      h("a.button", { href: callLink(flip.call, flip.reason?.at) }, icon("play"), "Open the moment"),
    );
  const list = h("ul.flips", flips.slice(0, FLIPS_SHOWN).map(row));
  const showAll = (event) => {
    list.replaceChildren(...flips.map(row));
    event.currentTarget.remove();
  };
  const more =
    flips.length > FLIPS_SHOWN && h("button.more", { type: "button", onclick: showAll }, `Show all ${flips.length}`);
  return card("Tasks that flipped", "Each with the first cause in the worse of its two calls.", list, more);
}

function breakdownsCard({ comparison }) {
  const labels = comparison.conditions.map((standing) => standing.label);
  const cell = (tally) =>
    tally
      ? [h("span.hint", `${tally.passed} of ${tally.scored}`), h("b.rate", percent(tally.passed / tally.scored))]
      : "–";
  const rows = comparison.breakdowns
    .filter((breakdown) => Object.keys(breakdown.rows).length > 1)
    .flatMap((breakdown) =>
      Object.entries(breakdown.rows).map(([value, tallies], index) => [
        index === 0 && h("b", capitalised(breakdown.by)),
        value,
        ...labels.map((label) => cell(tallies[label])),
      ]),
    );
  return rows.length > 0 && card("Breakdown", "Calls passed, of calls scored.", table(["By", "", ...labels], rows, 2));
}
