// The texts that one file has had in the editor. The browser's own undoing knows no files, and
// would carry text from one to another.

const BURST_MILLISECONDS = 800;
const MOST_STEPS = 200;

class UndoHistory {
  undone = [];
  earlier = [];
  burst = {};

  constructor(text) {
    this.text = text;
  }

  // Changes of one kind that follow each other closely, such as typed letters, make one step.
  record(text, kind = null) {
    if (text === this.text) return;
    const now = performance.now();
    const goesOn = kind && kind === this.burst.kind && now < this.burst.until;
    if (!goesOn) this.earlier = [...this.earlier.slice(1 - MOST_STEPS), this.text];
    Object.assign(this, { text, undone: [], burst: { kind, until: now + BURST_MILLISECONDS } });
  }

  step(isUndo) {
    const [from, to] = isUndo ? [this.earlier, this.undone] : [this.undone, this.earlier];
    if (!from.length) return;
    to.push(this.text);
    Object.assign(this, { text: from.pop(), burst: {} });
  }
}
