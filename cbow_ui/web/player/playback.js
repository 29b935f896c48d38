// @ts-check
// Where a run stands, and the clock that moves it on.

const SECONDS_FOR_A_RUN = 8;
const SLOWEST_FRAME_RATE = 2;
// While a run plays, an example stays for at least this long, so that it can be read.
const EXAMPLE_MS = 450;

export class Playback {
  /** Between two frames while it plays. */
  position = 0;
  /** The frame whose example is on show. */
  exampleFrame = 0;
  last = 0;
  speed = 1;
  /** @type {symbol | null} */
  #clock = null;
  /** Called after each change. It gives false once nobody is watching. @type {() => boolean} */
  onChange = () => true;

  get frame() {
    return Math.floor(this.position);
  }

  get isPlaying() {
    return this.#clock !== null;
  }

  get isAtEnd() {
    return this.position === this.last;
  }

  /** Stop at a frame, and tell nobody. @param {number} frame */
  rest(frame) {
    this.#clock = null;
    this.position = this.exampleFrame = Math.min(Math.max(frame, 0), this.last);
  }

  /** @param {number} frame */
  seek(frame) {
    this.rest(frame);
    this.onChange();
  }

  playOrPause() {
    if (this.isPlaying) return this.seek(this.frame);
    if (this.isAtEnd) this.rest(0);
    const clock = (this.#clock = Symbol());
    /** @param {number} before @param {number} exampleSince @returns {FrameRequestCallback} */
    const tick = (before, exampleSince) => (now) => {
      if (this.#clock !== clock) return;
      const framesASecond = Math.max(this.last / SECONDS_FOR_A_RUN, SLOWEST_FRAME_RATE) * this.speed;
      // Time in a hidden tab, or while a script loads, does not count.
      this.position += (Math.min(now - before, 250) / 1000) * framesASecond;
      if (this.position >= this.last) return this.seek(this.last);
      const isDue = now - exampleSince >= EXAMPLE_MS && this.exampleFrame !== this.frame;
      if (isDue) this.exampleFrame = this.frame;
      if (this.onChange()) requestAnimationFrame(tick(now, isDue ? now : exampleSince));
      else this.rest(this.frame);
    };
    requestAnimationFrame((now) => tick(now, now)(now));
    this.onChange();
  }
}
