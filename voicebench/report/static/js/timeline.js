"use strict";
// Both sides' waveforms, drawn by wavesurfer.js from ready-made peaks. It never touches the audio itself.

const MOST_PIXELS_PER_SECOND = 400;
const ZOOM_STEP = 1.8;

class Timeline {
  constructor(call, playback, actions) {
    Object.assign(this, { call, playback, zoom: 1, pannedAt: -Infinity });
    this.lanes = new Lanes(call, playback.duration, actions);
    this.canvas = h(".canvas");
    const labels = h(
      ".lane-names",
      ["caller", "agent"].map((side) => this.sideLabel(side)),
      this.lanes.names.map((name) => h("div", name)),
    );
    this.element = h(".timeline", labels, this.canvas);
  }

  sideLabel(side) {
    const { playback } = this;
    if (!playback.audio) return h(`.side.${side}`, capitalised(side));
    const button = h(`button.side.${side}`, {
      type: "button",
      "aria-label": `Mute the ${side}`,
      onclick: () => playback.toggle(side),
    });
    const show = () => {
      button.replaceChildren(icon(playback.heard[side] ? "sound" : "muted"), h("span", capitalised(side)));
      button.title = `${playback.heard[side] ? "Mute" : "Unmute"} the ${side}`;
      button.setAttribute("aria-pressed", !playback.heard[side]);
    };
    playback.on("change", show);
    show();
    return button;
  }

  /** Once the element is in the page, as the drawing depends on its width and colours. It ends at its full height. */
  async draw() {
    const { playback } = this;
    this.waves = WaveSurfer.create({
      container: this.canvas,
      cursorWidth: 2,
      dragToSeek: true,
      autoScroll: false, // see follow()
      duration: playback.duration,
      ...this.look(),
    });
    const wrapper = this.waves.getWrapper();
    const styled = new Promise((done) =>
      wrapper.getRootNode().append(h("link", { rel: "stylesheet", href: "css/lanes.css", onload: done, onerror: done })),
    );
    this.waves.on("interaction", (time) => playback.seek(time));
    this.waves.on("redraw", () => this.lanes.drawRuler(wrapper.clientWidth / playback.duration || 1));
    this.waves.on("ready", () => this.follow());
    playback.on("time", () => this.follow());
    playback.on("seek", () => {
      this.pannedAt = -Infinity;
      this.follow();
    });
    let heard = JSON.stringify(playback.heard);
    playback.on("change", () => heard !== (heard = JSON.stringify(playback.heard)) && this.repaint());
    addEventListener("themechange", () => this.repaint());
    this.canvas.addEventListener("wheel", (event) => this.pinch(event), { passive: false });
    // A finger pans or scrolls, and seeks only by a tap. Wavesurfer would take its drag for a seek.
    const keepDrag = (event) => event.pointerType === "touch" && event.stopPropagation();
    this.canvas.addEventListener("pointerdown", keepDrag, { capture: true });
    for (const name of ["wheel", "touchmove"]) {
      this.canvas.addEventListener(name, () => (this.pannedAt = performance.now()), { passive: true });
    }
    addEventListener("resize", () => this.waves.options.height !== this.waveHeight && this.repaint());
    await styled;
    wrapper.append(this.lanes.element);
  }

  get waveHeight() {
    return Number.parseFloat(getComputedStyle(this.element).getPropertyValue("--wave"));
  }

  /** Keeps the cursor in sight, unless the listener has just panned away from it. */
  follow() {
    const { waves, playback } = this;
    waves.setTime(playback.time);
    if (this.zoom === 1 || performance.now() - this.pannedAt < PAUSE_FOLLOWING_MS) return;
    const [cursor, width] = [(playback.time / playback.duration) * waves.getWrapper().clientWidth, waves.getWidth()];
    if (cursor < waves.getScroll() || cursor > waves.getScroll() + width) waves.setScroll(cursor - width / 5);
  }

  look() {
    const {
      call: { sound },
      playback,
    } = this;
    const colour = (name) => getComputedStyle(this.element).getPropertyValue(`--${name}`).trim();
    const channel = (side) => {
      const waveColor = sound ? colour(playback.heard[side] ? side : "line-strong") : "transparent";
      return { waveColor, progressColor: waveColor };
    };
    // A recording may be a little shorter than its log.
    const peaks = (track) => {
      const levels = sound?.peaks[track] ?? [0];
      const length = sound ? Math.round((levels.length * playback.duration) / sound.seconds) : 1;
      return Float32Array.from({ length }, (_, index) => (0.9 * (levels[index] ?? 0)) / (sound?.steps ?? 1));
    };
    return {
      height: this.waveHeight,
      cursorColor: colour("text"),
      splitChannels: [channel("caller"), channel("agent")],
      peaks: [peaks(playback.callerTrack), peaks("agent")],
    };
  }

  repaint() {
    this.waves.setOptions({ ...this.look(), duration: this.playback.duration });
    this.waves.getRenderer().render(this.waves.getDecodedData()); // new options alone draw the old peaks again
    this.waves.setTime(this.playback.time);
  }

  pinch(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY / 300));
  }

  zoomBy(factor) {
    const fitted = this.canvas.clientWidth / this.playback.duration;
    this.zoom = Math.max(1, Math.min(this.zoom * factor, MOST_PIXELS_PER_SECOND / fitted));
    this.waves.zoom(this.zoom < 1.01 ? 0 : fitted * this.zoom);
    this.waves.setScroll(this.playback.time * fitted * this.zoom - this.canvas.clientWidth / 2);
  }
}
