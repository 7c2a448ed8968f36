"use strict";
// The position in a call, and its sound if it has any. Fires "time" as it moves, and "change" for the rest.

class Playback extends EventTarget {
  constructor(call) {
    super();
    this.call = call;
    this.time = 0;
    this.duration = Math.max(call.sound?.seconds ?? 0, call.seconds, 0.1);
    this.heard = { caller: true, agent: true, noise: true };
    this.playing = false;
    this.failed = false;
    this.stopAt = null;
    this.audio = call.sound && h("audio", { preload: "auto" });
    if (!this.audio) return;
    this.audio.addEventListener("ended", () => this.pause());
    // These two also come from media keys.
    this.audio.addEventListener("pause", () => this.playing && this.audio.paused && this.pause());
    this.audio.addEventListener("play", () => this.playing || this.audio.paused || this.play());
    this.audio.addEventListener("timeupdate", () => this.follow()); // a hidden tab draws no frames
    this.audio.addEventListener("error", () => {
      this.failed = true;
      this.pause();
    });
    this.loadMix();
  }

  get callerTrack() {
    return this.heard.noise ? "caller" : "clean";
  }

  toggle(part) {
    this.heard[part] = !this.heard[part];
    this.loadMix();
    this.emit("change");
  }

  loadMix() {
    const mix = [this.heard.caller && this.callerTrack, this.heard.agent && "agent"].filter(Boolean).join("-");
    this.audio.muted = !mix;
    if (!mix) return;
    this.audio.src = `data/${encodeURIComponent(this.call.id)}/${mix}.flac`;
    this.audio.currentTime = this.time; // kept as the place to start from, until the file has loaded
    if (this.playing) this.start();
  }

  seek(seconds) {
    this.stopAt = null;
    this.time = Math.min(Math.max(seconds, 0), this.duration);
    if (this.audio) this.audio.currentTime = this.time;
    this.emit("time");
    this.emit("seek");
  }

  playSpan(at, end) {
    this.seek(at);
    this.stopAt = end;
    this.play();
  }

  play() {
    if (!this.audio || this.playing) return;
    if (this.time >= this.call.sound.seconds - 0.05) this.seek(0);
    this.playing = true;
    this.start();
    const everyFrame = () => {
      this.follow();
      if (this.playing) this.frame = requestAnimationFrame(everyFrame);
    };
    everyFrame();
    this.emit("change");
  }

  start() {
    // A pause or a change of mix aborts a start that is under way, which is no fault.
    this.audio.play().catch((error) => error.name === "AbortError" || this.pause());
  }

  pause() {
    this.playing = false;
    this.stopAt = null;
    cancelAnimationFrame(this.frame);
    this.audio.pause();
    this.emit("change");
  }

  playOrPause() {
    if (this.playing) this.pause();
    else this.play();
  }

  setSpeed(speed) {
    this.audio.defaultPlaybackRate = this.audio.playbackRate = speed;
  }

  follow() {
    if (!this.playing || this.audio.seeking || !this.audio.readyState) return;
    this.time = this.audio.currentTime;
    this.emit("time");
    if (this.stopAt != null && this.time >= this.stopAt) this.pause();
  }

  on(name, listener) {
    this.addEventListener(name, listener);
  }

  emit(name) {
    this.dispatchEvent(new Event(name));
  }
}
