// Turns touches, drags and keys on the board into one of the choices that the server listed.
// A choice says which spots are touched for it, and whether the rules allow it. Nothing here does.

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHORTEST_DRAG = 0.45;
const DIGIT_MILLISECONDS = 700;

const isLegal = (choice) => choice.isLegal;

// A spot's name begins like "jug 2" or "tile 12".
const numberOf = ({ name }) => name.match(/^\S+ (\d+)(?: |$)/)?.[1] ?? "";

function shiftOf({ arrow }) {
  return arrow.length ? [0, 1].map((axis) => arrow.at(-1)[axis] - arrow[0][axis]) : [0, 0];
}

// Those for which the measure is least.
function least(choices, measure) {
  const smallest = Math.min(...choices.map(measure));
  return choices.filter((choice) => measure(choice) < smallest + 0.001);
}

// Of several choices that a gesture fits: the legal ones, and then those that do least.
function likeliest(choices) {
  const pool = choices.some(isLegal) ? choices.filter(isLegal) : choices;
  const nearest = least(pool, (choice) => Math.hypot(...shiftOf(choice)));
  return least(nearest, (choice) => choice.touches.flat().length);
}

class Gestures {
  choices = [];
  spots = [];
  picked = null;
  dragStart = null;
  digits = "";
  digitTimer = null;

  // `onChoose` gets a choice, legal or not; `onNarrow` the legal ones that may still be meant.
  // `inTurn` holds an action back until the choices of the latest state have come.
  constructor({ onChoose, onNarrow, onNothing, inTurn }) {
    Object.assign(this, { onChoose, onNarrow, onNothing, inTurn });
    const scene = byId("scene");
    scene.setAttribute("tabindex", 0);
    scene.addEventListener("pointerdown", (event) => {
      this.endNumber();
      this.dragStart = event.button === 0 ? this.pointOf(event) : null;
    });
    scene.addEventListener("pointerup", (event) => {
      const [start, end] = [this.dragStart, this.pointOf(event)];
      this.dragStart = null;
      if (start) inTurn(() => this.release(start, end));
    });
    scene.addEventListener("keydown", (event) => this.press(event));
  }

  load(spots, choices) {
    Object.assign(this, { spots, choices });
    // The rectangles are reused, so that the keyboard keeps its place.
    const layer = byId("spots");
    while (layer.children.length > spots.length) layer.lastChild.remove();
    spots.forEach(({ name, ...box }, index) => {
      const spot =
        layer.children[index] ?? addShape(layer, "rect", { rx: 0.1, tabindex: 0, role: "button" });
      setAttributes(spot, { ...box, "aria-label": name });
    });
    this.pick(null);
  }

  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      byId("scene").getScreenCTM().inverse(),
    );
    return [x, y];
  }

  spotAt([px, py]) {
    return this.spots.find(
      ({ x, y, width, height }) => x <= px && px < x + width && y <= py && py < y + height,
    );
  }

  fitting(...names) {
    return this.choices.filter(({ touches }) =>
      names.every((name, turn) => touches[turn]?.includes(name)),
    );
  }

  pick(name, meant = []) {
    this.picked = name;
    for (const spot of byId("spots").children) {
      const isAt = (turn) => meant.some(({ touches }) => touches[turn]?.includes(spot.ariaLabel));
      spot.classList.toggle("picked", spot.ariaLabel === name || (meant.length > 0 && isAt(0)));
      spot.classList.toggle("open", isAt(1));
    }
    this.onNarrow(meant);
  }

  // If several legal choices are as likely, the list asks which is meant.
  settle(choices) {
    const best = likeliest(choices);
    if (best.length > 1 && best[0].isLegal) return this.pick(null, best);
    this.pick(null);
    if (best.length) this.onChoose(best[0]);
    else this.onNothing();
  }

  touch(name) {
    const first = this.picked;
    if (first === null) return this.begin(name);
    if (this.fitting(first).some(({ touches }) => touches[0].includes(name)))
      return this.pick(null);
    if (first === name) return this.pick(null);
    const fitting = this.fitting(first, name);
    const beginsAnother = this.fitting(name).some((choice) => choice.isLegal && choice.isQuick);
    if (!fitting.some(isLegal) && beginsAnother) this.begin(name);
    else this.settle(fitting);
  }

  begin(name) {
    const fitting = this.fitting(name);
    const legal = fitting.filter(isLegal);
    const isWhole = fitting.every(({ touches }) => touches.length === 1);
    if (isWhole || (legal.length <= 1 && fitting.every((choice) => choice.isQuick)))
      this.settle(fitting);
    else this.pick(name, legal);
  }

  release(start, end) {
    const source = this.spotAt(start);
    if (!source) return;
    const drag = [end[0] - start[0], end[1] - start[1]];
    const fitting = this.fitting(source.name);
    const target = this.spotAt(end);
    const isCarried = fitting.some((choice) => !choice.isQuick);
    if (Math.hypot(...drag) < SHORTEST_DRAG || (isCarried && target === source))
      return this.touch(source.name);
    if (isCarried) return target && this.settle(this.fitting(source.name, target.name));
    const miss = (choice) => Math.hypot(...shiftOf(choice).map((far, axis) => far - drag[axis]));
    if (fitting.some(({ touches }) => touches.length > 1)) this.settle(least(fitting, miss));
    else this.push(drag);
  }

  // A move in this direction: of the piece that is picked, or else of any.
  push([x, y]) {
    const isThatWay = (choice) => {
      const [right, down] = shiftOf(choice);
      return (
        choice.isQuick && right * x + down * y > 0.9 * Math.hypot(right, down) * Math.hypot(x, y)
      );
    };
    this.settle(
      (this.picked === null ? this.choices : this.fitting(this.picked)).filter(isThatWay),
    );
  }

  press(event) {
    const { key, target } = event;
    const endsNumber = key === "Enter" && this.digits !== "";
    if (key === "Escape") this.digits = "";
    // Some keyboards need Shift for digits.
    if (!/^(\d|Shift)$/.test(key)) this.endNumber();
    const isOurs =
      key in ARROW_KEYS ||
      /^(\d|Escape)$/.test(key) ||
      (/^(Enter| )$/.test(key) && target.matches("rect"));
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (endsNumber) return;
    if (/\d/.test(key)) return this.addDigit(key);
    this.inTurn(() => {
      if (key in ARROW_KEYS) this.push(ARROW_KEYS[key]);
      else if (key === "Escape") this.pick(null);
      else this.touch(target.ariaLabel);
    });
  }

  // A number counts at once, unless it is the beginning of a longer one: 1 waits if there is a 12.
  addDigit(digit) {
    const beginningWith = (start) => this.spots.map(numberOf).filter((n) => n.startsWith(start));
    if (!beginningWith(this.digits + digit).length) this.endNumber();
    this.digits += digit;
    clearTimeout(this.digitTimer);
    if (beginningWith(this.digits).every((number) => number === this.digits)) this.endNumber();
    else this.digitTimer = setTimeout(() => this.endNumber(), DIGIT_MILLISECONDS);
  }

  endNumber() {
    const number = this.digits;
    this.digits = "";
    if (!number) return;
    this.inTurn(() => {
      const spot = this.spots.find((spot) => numberOf(spot) === number);
      if (spot) this.touch(spot.name);
    });
  }
}
