"use strict";
// The overview's plots. Most are rows of HTML, so that their text stays readable at any width.

const SERIES_COLOURS = 6;
const along = (share) => `${share * 100}%`;

function plotRows(rows, ticks) {
  const axis =
    ticks &&
    h(
      ".axis",
      ticks.map(([share, text]) => h("span", { style: { left: along(share) } }, text)),
    );
  return h(
    ".plot",
    rows.map(([label, drawing, value]) => [h(".label", label), h(".drawing", drawing), h(".value", value)]),
    axis,
  );
}

/** A dot with its interval, all as shares of the width. */
function whisker(tone, low, value, high, title) {
  return h(
    `.whisker.${tone}`,
    { title },
    h("i.range", { style: { left: along(low), width: along(high - low) } }),
    h("i.dot", { style: { left: along(value) } }),
  );
}

function legend(entries) {
  return h(
    ".legend",
    entries.map(([tone, text]) => h(`span.${tone}`, h("i"), text)),
  );
}

const PERCENT_TICKS = [0, 0.25, 0.5, 0.75, 1].map((share) => [share, percent(share)]);

function barPlot(rows) {
  const total = (parts) => parts.reduce((sum, part) => sum + part.count, 0);
  const most = Math.max(...rows.map((row) => total(row.parts)));
  const bar = (part) => h(`i.${part.tone}`, { title: part.title, style: { width: along(part.count / most) } });
  return plotRows(rows.map((row) => [row.label, h(".bars", row.parts.map(bar)), String(total(row.parts))]));
}

function histogram(bins, tone, binWidth) {
  const most = Math.max(...bins);
  const column = (count, index) =>
    h("i", {
      title: `${counted(count, "turn")} from ${inSeconds(index * binWidth)}`,
      style: { height: count ? `max(2px, ${along(count / most)})` : "0" },
    });
  return h(`.histogram.${tone}`, bins.map(column));
}

/** Rates over evenly spaced labels. A line is {tone, joined, points: [{rate, low, high, title} or null]}. */
function linePlot(labels, lines) {
  const [height, top, bottom] = [230, 10, 204];
  const x = (index) => along(0.08 + (0.92 * (index + 0.5)) / labels.length);
  const y = (rate) => bottom - rate * (bottom - top);
  const grid = PERCENT_TICKS.map(([rate, text]) => [
    svg("line.grid", { x1: 38, x2: "100%", y1: y(rate), y2: y(rate) }),
    svg("text", { x: 32, y: y(rate) + 4, "text-anchor": "end" }, text),
  ]);
  const draw = ({ tone, joined, points: dots }) =>
    dots.map((dot, index) => {
      const next = joined && dots[index + 1];
      return (
        dot &&
        svg(
          `g.${dot.tone ?? tone}`,
          next && svg("line", { x1: x(index), y1: y(dot.rate), x2: x(index + 1), y2: y(next.rate) }),
          dot.low != null && svg("line.range", { x1: x(index), x2: x(index), y1: y(dot.low), y2: y(dot.high) }),
          svg("circle", { cx: x(index), cy: y(dot.rate), r: 4.5 }, svg("title", dot.title)),
        )
      );
    });
  const names = labels.map((label, index) =>
    svg("text", { x: x(index), y: height - 6, "text-anchor": "middle" }, label),
  );
  return svg("svg.lines", { width: "100%", height, role: "img" }, grid, names, lines.map(draw));
}
