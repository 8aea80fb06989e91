// Draws one frame, which is a state in shapes and labels, and the arrow of a move on it.

const BORDER = 0.2;

// A film stores each shape and label once, and its frames refer to them by number.
function framesOf(film) {
  return film.frames.map((frame) => ({
    ...frame,
    shapes: frame.shapes.map((number) => film.shapes[number]),
    labels: frame.labels.map((number) => film.labels[number]),
  }));
}

function drawFrame(frame) {
  const [width, height] = frame.size;
  const viewBox = [-BORDER, -BORDER, width + 2 * BORDER, height + 2 * BORDER].join(" ");
  setAttributes(byId("scene"), { viewBox, "aria-label": frame.line });
  const drawing = byId("drawing");
  drawing.replaceChildren();
  for (const [outline, paint, colour] of frame.shapes) {
    const tag = outline.length > 2 ? "polygon" : "polyline";
    const shape = addShape(drawing, tag, { points: outline.join(" "), class: paint });
    if (colour) shape.style.fill = colour;
  }
  // Browsers round tiny font sizes, so labels are set large and scaled down.
  for (const [text, [x, y], size, room, colour] of frame.labels) {
    const label = addShape(drawing, "text", { "font-size": 100, y: 36 });
    label.textContent = text;
    if (colour) label.style.fill = colour;
    const scale = Math.min(size / 100, room / label.getComputedTextLength());
    label.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }
}

function toward([x0, y0], [x1, y1], distance) {
  const share = Math.min(0.5, distance / Math.hypot(x1 - x0, y1 - y0));
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

// One point is shown as a ring, and none as nothing.
function drawArrow(points = [], isRefused = false) {
  const layer = byId("arrow");
  layer.replaceChildren();
  layer.classList.toggle("refused", isRefused);
  if (points.length === 1)
    addShape(layer, "circle", { cx: points[0][0], cy: points[0][1], r: 0.36 });
  if (points.length < 2) return;
  // The tail leaves the label of what moves in sight.
  const shaft = [toward(points[0], points[1], 0.27), ...points.slice(1)];
  const [[x0, y0], [x1, y1]] = points.slice(-2);
  const angle = Math.atan2(y0 - y1, x0 - x1);
  const barb = (turn) => [x1 + 0.24 * Math.cos(angle + turn), y1 + 0.24 * Math.sin(angle + turn)];
  addShape(layer, "polyline", { points: shaft.join(" ") });
  addShape(layer, "polyline", { points: [barb(0.55), [x1, y1], barb(-0.55)].join(" ") });
}
