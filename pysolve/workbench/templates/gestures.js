// Turns touches, drags and keys on the board into one of the choices that the server listed.

const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHORTEST_DRAG = 0.45;
const DIGIT_MILLISECONDS = 700;

// A spot's name begins like "jug 2" or "tile 12".
const numberOf = ({ name }) => name.match(/^\S+ (\d+)(?: |$)/)?.[1] ?? "";

function covers({ x, y, width, height }, [px, py]) {
  return x <= px && px < x + width && y <= py && py < y + height;
}

// Whether a spot is part of the piece that a choice slides.
function isOnPiece({ touches, isQuick }, name) {
  return isQuick && touches[0]?.includes(name) && !touches[1]?.includes(name);
}

class Gestures {
  choices = [];
  spots = [];
  picked = null;
  dragStart = null;
  // A move that one touch has made may still get its second touch, on one of these spots.
  landing = [];
  nextLanding = [];
  digits = "";
  digitTimer = null;

  // `onChoose` gets a choice, legal or not; `onNarrow` the legal ones that may still be meant.
  // `onDoubt` gets them too, if the gesture is over and only words can tell them apart.
  // `inTurn` holds an action back until the choices of the latest state have come.
  constructor({ onChoose, onNarrow, onDoubt, onNothing, inTurn }) {
    Object.assign(this, { onChoose, onNarrow, onDoubt, onNothing, inTurn });
    const scene = byId("scene");
    scene.setAttribute("tabindex", 0);
    scene.addEventListener("pointerdown", (event) => {
      this.endNumber();
      this.dragStart = event.button === 0 ? this.pointOf(event) : null;
      scene.setPointerCapture(event.pointerId);
    });
    scene.addEventListener("pointercancel", () => (this.dragStart = null));
    // A finger that goes up or down scrolls the page, unless it is on a piece that can go there.
    const hold = (event) => {
      if (this.slidesUpright(this.pointOf(event.touches[0]))) event.preventDefault();
    };
    scene.addEventListener("touchstart", hold, { passive: false });
    scene.addEventListener("pointerup", (event) => {
      const [start, end] = [this.dragStart, this.pointOf(event)];
      this.dragStart = null;
      if (start) inTurn(() => this.release(start, end));
    });
    scene.addEventListener("keydown", (event) => this.press(event));
  }

  load(spots, choices) {
    Object.assign(this, { spots, choices, landing: this.nextLanding, nextLanding: [] });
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

  spotAt(point) {
    return this.spots.findLast((spot) => covers(spot, point));
  }

  fitting(...names) {
    return byTouches(this.choices, ...names);
  }

  slidesUpright(point) {
    const name = this.spotAt(point)?.name;
    const legal = this.fitting(name).filter(isLegal);
    return legal.some((choice) => isOnPiece(choice, name) && shiftOf(choice)[1] !== 0);
  }

  pick(name, meant = []) {
    this.picked = name;
    for (const spot of byId("spots").children) {
      const label = spot.ariaLabel;
      const isPicked = label === name || meant.some((choice) => isOnPiece(choice, label));
      const isOpen = label !== name && meant.some(({ touches }) => touches[1]?.includes(label));
      spot.classList.toggle("picked", isPicked);
      spot.classList.toggle("open", isOpen);
    }
    this.onNarrow(meant);
  }

  // Of illegal choices, the least is tried, so that its rule is shown.
  settle(choices) {
    const legal = [...new Set(choices.filter(isLegal))];
    this.pick(null, legal.length > 1 ? legal : []);
    if (legal.length > 1) this.onDoubt(legal);
    else if (choices.length) this.onChoose(legal[0] ?? least(choices, lengthOf)[0]);
    else this.onNothing();
  }

  tap(spot) {
    const middle = [spot.x + spot.width / 2, spot.y + spot.height / 2];
    const completesLastMove = this.landing.some((place) => covers(place, middle));
    this.landing = [];
    if (!completesLastMove) this.touch(spot.name);
  }

  touch(name) {
    const first = this.picked;
    if (first === null) return this.begin(name);
    if (first === name) return this.pick(null);
    const fitting = this.fitting(first, name);
    if (fitting.some(isLegal)) return this.settle(shortest(fitting.filter(isLegal)));
    if (this.fitting(first).some((choice) => isOnPiece(choice, name))) return this.pick(null);
    // A touch on something else that could move is a change of mind.
    const others = this.fitting(name);
    const isCarried = fitting.some((choice) => !choice.isQuick);
    if (fitting.length ? !isCarried && others.some(isLegal) : others.length) this.begin(name);
    else this.settle(fitting);
  }

  begin(name) {
    const fitting = this.fitting(name);
    const legal = fitting.filter(isLegal);
    const isWhole = fitting.every(({ touches }) => touches.length === 1);
    const isClear = legal.length <= 1 && fitting.every((choice) => choice.isQuick);
    if (!isWhole && !isClear) return this.pick(name, legal);
    if (legal.length === 1)
      this.nextLanding = this.spots.filter((spot) => legal[0].touches[1]?.includes(spot.name));
    this.settle(fitting);
  }

  release(start, end) {
    const [source, target] = [this.spotAt(start), this.spotAt(end)];
    if (!source) return;
    const drag = [end[0] - start[0], end[1] - start[1]];
    const fitting = this.fitting(source.name);
    const slipped = target === source && fitting.every(({ touches }) => touches.length === 1);
    if (slipped || Math.hypot(...drag) < SHORTEST_DRAG) return this.tap(source);
    if (fitting.every((choice) => choice.isQuick)) return this.settle(byDrag(fitting, drag));
    // What is carried must be dropped on another vessel or pile.
    const isElsewhere = ({ touches }) => !touches[0].includes(target.name);
    const carried = target ? this.fitting(source.name, target.name).filter(isElsewhere) : [];
    if (carried.length) this.settle(carried);
  }

  // A move in this direction: of the piece that is picked, or else of any.
  push(direction) {
    this.settle(byKey(this.picked === null ? this.choices : this.fitting(this.picked), direction));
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
      else this.tap(this.spots.find(({ name }) => name === target.ariaLabel));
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
