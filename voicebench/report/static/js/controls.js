"use strict";
// The player's buttons, and the keys that do the same.

const SPEEDS = [0.5, 0.75, 1, 1.25, 1.5, 2];
const SKIP_SECONDS = 2;

function playerControls(call, playback, timeline, marked) {
  const play = h("button.play", { type: "button", disabled: !playback.audio, onclick: () => playback.playOrPause() });
  const position = h("b");
  const silent = h("span.hint", call.why_silent);
  const clean =
    hasCleanTrack(call) &&
    h("button", { type: "button", onclick: () => playback.toggle("noise") }, "Caller without noise");
  const speed =
    playback.audio &&
    h(
      "select",
      { "aria-label": "Speed", onchange: (event) => playback.setSpeed(Number(event.target.value)) },
      SPEEDS.map((value) => h("option", { value, selected: value === 1 }, `${value}×`)),
    );
  const showState = () => {
    play.replaceChildren(icon(playback.playing ? "pause" : "play"));
    play.setAttribute("aria-label", playback.playing ? "Pause" : "Play");
    if (clean) clean.setAttribute("aria-pressed", !playback.heard.noise);
    if (playback.failed) silent.textContent = "The recording did not load.";
  };
  const showTime = () => (position.textContent = clock(playback.time));
  playback.on("change", showState);
  playback.on("time", showTime);
  showState();
  showTime();
  return h(
    ".controls",
    play,
    h("span.position", position, ` / ${clock(playback.duration)}`),
    silent,
    h("span.gap"),
    clean,
    speed,
    h(
      ".segments",
      iconButton("minus", "Zoom out", () => timeline.zoomBy(1 / ZOOM_STEP)),
      iconButton("plus", "Zoom in", () => timeline.zoomBy(ZOOM_STEP)),
    ),
    linkButton(marked),
  );
}

const hasCleanTrack = (call) => Boolean(call.sound?.mixes.includes("clean"));

function linkButton(marked) {
  const label = h("span", "Copy link");
  const copy = async () => {
    marked.writeAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      label.textContent = `Copied ${clock(marked.moment)}`;
    } catch {
      label.textContent = "See the address bar";
    }
    setTimeout(() => (label.textContent = "Copy link"), 2000);
  };
  return h("button.copy", { type: "button", title: "A link to this moment, and to what is marked", onclick: copy }, icon("link"), label);
}

/** The first item that starts after now, or the last that starts before; a moment just begun counts as now. */
function neighbour(items, time, forwards) {
  return forwards ? items.find((item) => item.at > time + 0.01) : items.findLast((item) => item.at < time - 0.5);
}

function playerShortcuts(call, playback, timeline) {
  const skip = (key) => playback.seek(playback.time + (key ? SKIP_SECONDS : -SKIP_SECONDS));
  return present([
    playback.audio && { keys: [" "], label: "Play or pause", hinted: true, run: () => playback.playOrPause() },
    { keys: ["ArrowLeft", "ArrowRight"], label: `Skip ${SKIP_SECONDS} s`, hinted: true, run: skip },
    { keys: ["-", "+"], label: "Zoom", hinted: true, run: (key) => timeline.zoomBy(key ? ZOOM_STEP : 1 / ZOOM_STEP) },
    playback.audio && {
      keys: ["c", "a"],
      label: "Mute the caller, the agent",
      run: (key) => playback.toggle(key ? "agent" : "caller"),
    },
    hasCleanTrack(call) && { keys: ["n"], label: "Caller without noise", run: () => playback.toggle("noise") },
  ]);
}

function playerFooter(call, shortcuts) {
  const meanings = [
    call.marks.overlaps.length > 0 && ["overlap", "Both speak"],
    call.dialogue.some((turn) => turn.unplayed) && ["cut", "Never played"],
    call.occurrences.some((each) => ["Line", "Echo", "Room"].includes(each.lane)) && ["effect", "Line or room"],
    call.marks.dead_air.length > 0 && ["silence", "Dead air"],
    call.dialogue.some((entry) => entry.type === "stress") && ["stress", "Stress event"],
    call.writes.length > 0 && ["write", "Write"],
  ];
  return h(
    "footer",
    meanings.filter(Boolean).map(([kind, text]) => h("span.meaning", h(`i.${kind}`), text)),
    h("span.gap"),
    shortcuts
      .filter((shortcut) => shortcut.hinted)
      .map((shortcut) => h("span.key-hint", keyCaps(shortcut), shortcut.label)),
  );
}
