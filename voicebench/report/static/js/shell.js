"use strict";
// What both pages share: the top bar, and the keyboard with its help.

/** A shortcut is {keys, label, run, hinted}; `run` is given the index of the key that was pressed. */
function topBar(crumbs, shortcuts, ...actions) {
  const all = [
    ...shortcuts,
    { keys: ["d"], label: "Light or dark", run: toggleTheme },
    { keys: ["?"], label: "This help", run: () => (help.open ? help.close() : help.showModal()) },
  ];
  const help = h(
    "dialog.help",
    { onclick: () => help.close() },
    h("h2", "Keyboard"),
    h(
      "dl",
      all.map((shortcut) => h("div", h("dt", keyCaps(shortcut)), h("dd", shortcut.label))),
    ),
  );
  addEventListener("keydown", (event) => obey(event, all));
  // Space would else press the button that was last clicked, and not pause.
  addEventListener("click", (event) => event.detail && event.target.closest("button, summary")?.blur());
  // Likewise a list that was used with the pointer, which would open again.
  let pointing = false;
  addEventListener("pointerdown", (event) => (pointing = event.target.closest("select")));
  addEventListener("change", (event) => event.target === pointing && event.target.blur());
  return h(
    "header.top",
    h("a.brand", { href: "index.html" }, h("img", { src: "icon.svg", alt: "" }), h("span", "voicebench")),
    h("nav.crumbs", crumbs),
    actions,
    h("button.keys", { type: "button", onclick: () => help.showModal() }, "Shortcuts", h("kbd", "?")),
    iconButton("theme", "Light or dark", toggleTheme),
    help,
  );
}

function obey(event, shortcuts) {
  const typing = event.target.matches?.("input");
  const pressing = event.key === " " && event.target.matches?.("button, summary");
  if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === "=" ? "+" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shortcut = shortcuts.find((each) => each.keys.includes(key));
  if (shortcut) {
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(key));
  }
}

function keyCaps(shortcut) {
  const names = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };
  return shortcut.keys.map((key) => h("kbd", names[key] ?? key.toUpperCase()));
}

function showFailure(message) {
  document.body.append(
    topBar([], []),
    h(
      "main.failure",
      h("h1", "This page cannot be shown"),
      h("p", message),
      h("a", { href: "index.html" }, "All calls"),
    ),
  );
}
