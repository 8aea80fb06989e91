// Steps through frames, by buttons, keys, a slider and a list of the moves.

const PLAYER_KEYS = {
  Home: "first",
  ArrowLeft: "back",
  " ": "play",
  ArrowRight: "forward",
  End: "last",
};

class Player {
  frames = [];
  step = 0;
  refusal = null;
  timer = null;
  commands = {
    first: () => this.goTo(0),
    back: () => this.goTo(this.step - 1),
    play: () => (this.timer === null ? this.advance() : this.pause()),
    forward: () => this.goTo(this.step + 1),
    last: () => this.goTo(this.lastStep),
  };

  constructor(onShow) {
    this.onShow = onShow;
    for (const [id, command] of Object.entries(this.commands)) {
      byId(id).addEventListener("click", (event) => {
        command();
        // After a mouse click, Space should play and not press this button again.
        if (event.detail) event.target.blur();
      });
    }
    byId("slider").addEventListener("input", (event) => this.goTo(Number(event.target.value)));
  }

  get lastStep() {
    return this.frames.length - 1;
  }

  // The refusal is an illegal move after the last frame.
  load(frames, step, refusal = null) {
    Object.assign(this, { frames, refusal });
    const item = (words, target, className) =>
      element("li", { className, onclick: () => this.goTo(target, false) }, words);
    const items = frames.slice(1).map((frame, index) => item(frame.move.words, index + 1, ""));
    if (refusal) items.push(item(`${refusal.words} (illegal)`, this.lastStep, "refused"));
    byId("moves").replaceChildren(...items);
    byId("slider").max = this.lastStep;
    this.goTo(step);
  }

  goTo(step, mayScroll = true) {
    this.pause();
    this.show(step, mayScroll);
  }

  show(wanted, mayScroll = true) {
    if (!this.frames.length) return;
    const step = (this.step = Math.max(0, Math.min(this.lastStep, wanted)));
    const frame = this.frames[step];
    const list = byId("moves");
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    list.children[step - 1]?.setAttribute("aria-current", "step");
    const item = list.children[Math.max(step - 1, 0)];
    if (item && mayScroll && !list.matches(":hover")) centre(item, list);
    byId("counter").textContent = step ? `Move ${step} of ${this.lastStep}` : "Start";
    byId("caption").textContent = (frame.move?.words ?? "") + this.costsAt(step);
    byId("variables").textContent = frame.variables;
    byId("slider").value = step;
    drawFrame(frame);
    if (step === this.lastStep && this.refusal) this.announce("Illegal", this.refusal, true);
    else this.announce("Next", this.frames[step + 1]?.move);
    this.onShow(step);
  }

  // The frames may come from several films, so the total is added up here.
  costsAt(step) {
    const costs = this.frames.slice(1, step + 1).map(({ move }) => move.cost);
    if (!costs.length || costs.includes(null)) return "";
    return ` (cost ${costs.at(-1)}, total ${costs.reduce((sum, cost) => sum + cost)})`;
  }

  // Shows a move that could come next, in words and on the board.
  announce(label, move, isRefused = false) {
    byId("next").textContent = move ? `${label}: ${move.words}` : "";
    byId("next").classList.toggle("refused", isRefused);
    drawArrow(move?.arrow, isRefused);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").textContent = "Play";
  }

  advance() {
    this.show(this.step < this.lastStep ? this.step + 1 : 0);
    if (this.step >= this.lastStep) return this.pause();
    this.timer = setTimeout(() => this.advance(), Number(byId("speed").value));
    byId("play").textContent = "Pause";
  }

  press(event) {
    const pressesButton = event.key === " " && event.target.matches("button, summary");
    const isModified = event.altKey || event.ctrlKey || event.metaKey;
    if (!(event.key in PLAYER_KEYS) || pressesButton || isModified) return;
    event.preventDefault();
    this.commands[PLAYER_KEYS[event.key]]();
  }
}
