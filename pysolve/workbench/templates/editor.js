// The text of one rule file, with line numbers, colours and marked lines.
// Typing, selecting and undoing are those of the browser's own text area.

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

  constructor(onInput) {
    this.area.addEventListener("input", () => {
      this.paint();
      onInput(this.area.value);
    });
    // Before the copy has grown, a new last line scrolls the text area, which must never lag.
    this.area.addEventListener("scroll", () => this.area.scrollTo(0, 0));
  }

  // The same text is left alone, and so are the caret and the history of undoing.
  show(text) {
    if (this.area.value !== text) this.area.value = text;
    this.paint();
  }

  // A replacement that Ctrl-Z can take back.
  replace(text) {
    this.area.focus({ preventScroll: true });
    this.area.select();
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      this.area.value = text;
      this.area.dispatchEvent(new Event("input"));
    }
    this.area.setSelectionRange(0, 0);
  }

  paint() {
    const line = (pieces, index) =>
      element("div", { className: this.marks.get(index + 1) ?? "" }, ...pieces);
    byId("painted").replaceChildren(...highlighted(this.area.value).map(line));
    byId("painted").normalize();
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
