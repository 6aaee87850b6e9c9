import { drawOutlines, showFingers } from "./cards.js";

// Ridges need pixels: a close-up of four fingers at 1080p has about six for each.
const WANTED = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };

/** Sends the camera's frames to the service, one at a time, and keeps each finger's best. */
export class Camera {
  running = false;

  constructor(section, prepare) {
    this.section = section;
    this.prepare = prepare;
    this.video = section.querySelector("video");
    this.canvas = document.createElement("canvas");
  }

  /** Resolves once the camera has stopped. */
  async run() {
    if (!navigator.mediaDevices) throw new Error("Browsers allow the camera only over HTTPS: give the service --cert and --key.");
    const picture = this.section.querySelector(".picture");
    this.running = true;
    this.views = new Map();
    this.shown = [];
    try {
      this.video.srcObject = await navigator.mediaDevices.getUserMedia(WANTED);
      showFingers(this.section.querySelector(".fingers"), []);
      this.section.hidden = picture.hidden = false;
      await this.video.play();
      while (this.running) this.show(await this.prepare(await this.grab()));
    } finally {
      this.video.srcObject?.getTracks().forEach((track) => track.stop());
      this.running = false;
      picture.hidden = true;
    }
  }

  stop() {
    this.running = false;
  }

  async grab() {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    Object.assign(this.canvas, { width: this.video.videoWidth, height: this.video.videoHeight });
    this.canvas.getContext("2d").drawImage(this.video, 0, 0);
    return new Promise((resolve) => this.canvas.toBlob(resolve, "image/jpeg", 0.95));
  }

  show(rows) {
    const fingers = rows.filter((row) => row.score !== null).sort((a, b) => a.score - b.score);
    drawOutlines(this.section.querySelector("svg"), fingers, this.canvas.width, this.canvas.height);
    const advice = fingers.flatMap((row) => row.advice)[0] ?? "Hold it there.";
    this.section.querySelector(".hint").textContent = fingers.length ? advice : "Show the camera your fingertips.";

    const best = this.keepBest(fingers);
    if (best.length === this.shown.length && best.every((row, i) => row === this.shown[i])) return;
    this.shown = [...best];
    showFingers(this.section.querySelector(".fingers"), best, "best");
  }

  // The service keeps nothing between requests, so the page cannot use its BestFrames, and has the gist of it here.
  // A finger's number holds only among frames with as many fingers, so each count is kept apart.
  keepBest(fingers) {
    const view = this.views.get(fingers.length) ?? { seen: 0, best: [] };
    this.views.set(fingers.length, view);
    view.seen += fingers.length;
    for (const row of fingers) {
      if (row.score > (view.best[row.finger - 1]?.score ?? -1)) view.best[row.finger - 1] = row;
    }
    return [...this.views.values()].reduce((a, b) => (b.seen > a.seen ? b : a)).best;
  }
}
