// The text of one rule file, with line numbers, colours and marked lines.
// Typing and selecting are those of the browser's own text area.

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>%\*[^]*?(?:\*%|$)|%.*)`,
    String.raw`(?<string>"(?:\\.|[^"\\\n])*")`,
    String.raw`(?<keyword>#\w+|\bnot\b|:-|:~)`,
    String.raw`(?<variable>\b_*[A-Z][\w']*|\b_\b)`,
    String.raw`(?<number>\b\d+)`,
    String.raw`\w+|[^]`,
  ].join("|"),
  "g",
);

// For each line, its pieces of text and coloured spans.
function highlighted(text) {
  const lines = [[]];
  for (const match of text.matchAll(TOKEN)) {
    const className = Object.keys(match.groups).find((name) => match.groups[name]);
    match[0].split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      if (piece) lines.at(-1).push(className ? element("span", { className }, piece) : piece);
    });
  }
  return lines;
}

class Editor {
  area = byId("code");
  marks = new Map();
  sizes = new Map();
  histories = new Map();
  history = new UndoHistory("");

  constructor(onInput) {
    this.onInput = onInput;
    this.area.addEventListener("input", (event) => {
      this.history.record(this.area.value, event.inputType);
      this.paint();
      onInput(this.area.value);
    });
    this.area.addEventListener("keydown", (event) => {
      const letter = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      if (letter === "z" || letter === "y") this.step(event, letter === "z" && !event.shiftKey);
    });
    // Undoing from a menu, or by a gesture on a phone.
    this.area.addEventListener("beforeinput", (event) => {
      if (event.inputType.startsWith("history"))
        this.step(event, event.inputType === "historyUndo");
    });
    // Before the copy has grown, a new last line scrolls the text area, which must never lag.
    this.area.addEventListener("scroll", () => this.area.scrollTo(0, 0));
  }

  // The same text is left alone, and so is the caret.
  show(id, text) {
    if (!this.histories.has(id)) this.histories.set(id, new UndoHistory(text));
    this.history = this.histories.get(id);
    this.history.record(text);
    if (this.area.value !== text) this.area.value = text;
    this.paint();
  }

  step(event, isUndo) {
    event.preventDefault();
    if (document.activeElement !== this.area) return;
    const before = this.area.value;
    this.history.step(isUndo);
    const { text } = this.history;
    if (text === before) return;
    const caret = text.length - sharedEnds(before, text).tail;
    this.area.value = text;
    this.area.setSelectionRange(caret, caret);
    this.onInput(text);
    const line = byId("painted").children[text.slice(0, caret).split("\n").length - 1];
    line.scrollIntoView({ block: "nearest" });
  }

  paint() {
    const line = (pieces, index) =>
      element("div", { className: this.marks.get(index + 1) ?? "" }, ...pieces);
    byId("painted").replaceChildren(...highlighted(this.area.value).map(line));
    byId("painted").normalize();
    byId("paper").classList.toggle("sized", this.sizes.size > 0);
    for (const [number, size] of this.sizes)
      byId("painted").children[number - 1]?.setAttribute("data-size", size.toLocaleString("en"));
  }

  reveal(line) {
    const shown = byId("painted").children[line - 1];
    if (shown) centre(shown, byId("editor"));
  }

  putCaretOn(line) {
    const offset = this.area.value
      .split("\n", line - 1)
      .reduce((sum, text) => sum + text.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(offset, offset);
    byId("editor").scrollIntoView({ block: "nearest" });
    this.reveal(line);
  }
}
