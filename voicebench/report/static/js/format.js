"use strict";
// Figures and names as words.

const NOT_APPLICABLE = "n/a";

// Halves go to the even neighbour, as in Python, so that a figure here matches the terminal's.
const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0, roundingMode: "halfEven" }).format;
const percent = (share) => (share == null ? NOT_APPLICABLE : `${whole(share * 100)}%`);
const inSeconds = (value) => (value == null ? NOT_APPLICABLE : `${value.toFixed(2)} s`);
const inWords = (name) => String(name).replaceAll("_", " ");
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const dollars = (cost) => (cost == null ? "unknown" : `$${cost.toFixed(cost < 1 ? 4 : 2)}`);

function points(share) {
  const size = Math.abs(share * 100);
  return size < 0.05 ? "0" : `${share < 0 ? "−" : "+"}${size < 1 ? size.toFixed(1) : whole(size)}`;
}

function clock(seconds, decimals = 1) {
  const steps = 10 ** decimals;
  const rounded = Math.floor(seconds * steps + 1e-6) / steps;
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}

const WAIT_PARTS = [
  ["end_of_turn", "End of turn"],
  ["tools", "Tools"],
  ["rest", "The rest"],
];

function waitInWords(wait) {
  const parts = WAIT_PARTS.map(([part, name]) => `${name.toLowerCase()} ${inSeconds(wait[part])}`);
  return `${wait.answered ? "Answered after" : "No answer in"} ${inSeconds(wait.seconds)}: ${parts.join(", ")}`;
}

/** A wait's parts side by side, on a scale that ends at `longest`. */
function waitBar(secondsOf, longest) {
  const piece = ([part, name]) =>
    h(`i.${part}`, {
      title: `${name}: ${inSeconds(secondsOf(part))}`,
      style: { width: `${(secondsOf(part) / (longest || 1)) * 100}%` },
    });
  return h("span.parts", WAIT_PARTS.map(piece));
}

function callLink(id, at) {
  return `call.html?id=${encodeURIComponent(id)}${at == null ? "" : `#t=${at}`}`;
}

function spendingTable(spent) {
  const tokens = (count) => count.toLocaleString("en");
  const rows = spent.usage.map((used) => [
    `${capitalised(used.role)}: ${used.model}`,
    tokens(used.input_tokens + used.input_audio_tokens),
    tokens(used.output_tokens + used.output_audio_tokens),
    dollars(used.cost),
  ]);
  return table(["Model", "Tokens in", "Out", "Cost"], [...rows, ["Total", "", "", dollars(spent.cost)]]);
}
