const byId = (id) => document.getElementById(id);
const plan = JSON.parse(byId("plan").textContent);
const lastStep = plan.frames.length - 1;
const moves = [...byId("moves").children];
const graph = document.querySelector("#graph svg");
const mark = graph && addShape(graph, "rect", { id: "mark", rx: 7 });
let step = 0;
let timer = null;

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function addShape(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  return parent.appendChild(setAttributes(shape, attributes));
}

function drawScene(frame) {
  const scene = setAttributes(byId("scene"), { "aria-label": frame.line });
  scene.replaceChildren();
  for (const [outline, paint, colour] of frame.shapes.map((index) => plan.shapes[index])) {
    const shape = addShape(scene, "polygon", { points: outline.join(" "), class: paint });
    if (colour) shape.style.fill = colour;
  }
  // Browsers round tiny font sizes, so labels are set large and scaled down.
  for (const [text, [x, y], size, room, colour] of frame.labels.map((i) => plan.labels[i])) {
    const label = addShape(scene, "text", { "font-size": 100, y: 36 });
    label.textContent = text;
    if (colour) label.style.fill = colour;
    const scale = Math.min(size / 100, room / label.getComputedTextLength());
    label.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }
}

// Unlike scrollIntoView, this never moves the page itself.
function centre(element, pane) {
  const inner = element.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  pane.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}

function markGraph(frame) {
  const [x, y, width, height] = frame.mark ?? [0, 0, 0, 0];
  setAttributes(mark, { x, y, width, height });
  byId("place").textContent = frame.place;
  if (frame.mark) centre(mark, byId("window"));
}

function show(wanted) {
  moves[step - 1]?.removeAttribute("aria-current");
  step = Math.max(0, Math.min(lastStep, wanted));
  const move = moves[step - 1];
  move?.setAttribute("aria-current", "step");
  if (lastStep) centre(move ?? moves[0], byId("moves"));
  byId("counter").textContent = move ? `Move ${step} of ${lastStep}` : "Start";
  byId("caption").textContent = move?.textContent ?? "";
  byId("slider").value = step;
  drawScene(plan.frames[step]);
  if (graph) markGraph(plan.frames[step]);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function advance() {
  show(step < lastStep ? step + 1 : 0);
  if (step === lastStep) return pause();
  timer = setTimeout(advance, Number(byId("speed").value));
  byId("play").textContent = "Pause";
}

function goTo(wanted) {
  pause();
  show(wanted);
}

const commands = {
  first: () => goTo(0),
  back: () => goTo(step - 1),
  play: () => (timer === null ? advance() : pause()),
  forward: () => goTo(step + 1),
  last: () => goTo(lastStep),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "last" };

for (const [id, command] of Object.entries(commands)) {
  byId(id).addEventListener("click", (event) => {
    command();
    // After a mouse click, Space should play and not press this button again.
    if (event.detail) event.target.blur();
  });
}
moves.forEach((move, index) => move.addEventListener("click", () => goTo(index + 1)));
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.matches("button");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!(event.key in keys) || pressesButton || modified) return;
  event.preventDefault();
  commands[keys[event.key]]();
});

// A wide graph scrolls, so that its labels stay readable.
if (graph) graph.style.minWidth = `${0.8 * graph.viewBox.baseVal.width}px`;
show(0);
