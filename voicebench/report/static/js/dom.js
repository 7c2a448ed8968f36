"use strict";
// Building elements. Strings always become text nodes: nothing in these pages parses HTML.

/** h("p.note", {title: "..."}, "text", child, [more]). Empty children are left out. */
function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag || "div"), classes, rest);
}

function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

function fill(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
}

const ICONS = {
  play: "M7 4.5v15l12.5-7.5z",
  pause: "M8 5v14M16 5v14",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  minus: "M5 12h14",
  plus: "M5 12h14M12 5v14",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  theme: "M20 14.5A8 8 0 0 1 9.5 4a8 8 0 1 0 10.5 10.5z",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 10l4 4M20 10l-4 4",
  yes: "M5 13l4 4L19 7",
  no: "M6 6l12 12M18 6L6 18",
};

function icon(name) {
  return svg(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

function iconButton(name, label, onclick) {
  return h("button.square", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
}

function linkLike(text, onclick) {
  return h("button.link.filters-calls", { type: "button", onclick }, text);
}

function badge(tone, text) {
  return h(`span.badge.${tone}`, text);
}

function card(title, hint, ...content) {
  return h("section.card", h("header", h("h2", title), hint && h("p.hint", hint)), content);
}

/** The first `textColumns` hold words; the rest hold figures. */
function table(headings, rows, textColumns = 1) {
  const cells = (tag, row) =>
    h(
      "tr",
      row.map((cell, index) => h(index < textColumns ? tag : `${tag}.figure`, cell)),
    );
  return h(
    ".scrolls",
    h(
      "table",
      h("thead", cells("th", headings)),
      h(
        "tbody",
        rows.map((row) => cells("td", row)),
      ),
    ),
  );
}

function facts(pairs) {
  const known = pairs.filter((pair) => pair && pair[1] != null);
  return h(
    "dl.facts",
    known.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

function notices(sentences) {
  return (
    sentences.length > 0 &&
    h(
      "ul.notices",
      sentences.map((sentence) => h("li", sentence)),
    )
  );
}
