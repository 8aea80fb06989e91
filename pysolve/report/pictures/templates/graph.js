// The state graph, with an outline around the current state.

class GraphView {
  marks = [];
  outline = null;

  // The picture is matplotlib's, which has escaped all the text in it.
  load({ note, svg, marks }) {
    this.marks = marks;
    byId("graph-note").textContent = note;
    byId("place").textContent = "";
    byId("window").innerHTML = svg;
    const picture = byId("window").querySelector("svg");
    this.outline = picture && addShape(picture, "rect", { id: "mark", rx: 7 });
    // It scrolls rather than shrinks, so that its smallest text can be read.
    if (picture) picture.style.minWidth = `${picture.viewBox.baseVal.width / 11.5}rem`;
  }

  mark(step) {
    if (!this.outline) return;
    const beyond = [[0, 0, 0, 0], "The current state lies beyond this picture."];
    const [[x, y, width, height], place] = this.marks[step] ?? beyond;
    setAttributes(this.outline, { x, y, width, height });
    byId("place").textContent = place;
    if (width) centre(this.outline, byId("window"));
  }
}
