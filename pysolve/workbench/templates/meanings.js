// Which of the choices that the server listed a gesture may mean. A choice says which spots are
// touched for it, and whether the rules allow it. Nothing here does.

// How far, in cells, a piece may be dropped from its new place.
const LARGEST_MISS = 0.75;
// Cosines: of the angle within which a drag goes along a line, and roughly that way.
const ALONG = 0.95;
const ROUGHLY = 0.75;

const isLegal = (choice) => choice.isLegal;

function shiftOf({ arrow }) {
  return arrow.length ? [0, 1].map((axis) => arrow.at(-1)[axis] - arrow[0][axis]) : [0, 0];
}

const lengthOf = (choice) => Math.hypot(...shiftOf(choice));

function cosine([x0, y0], [x1, y1]) {
  return (x0 * x1 + y0 * y1) / (Math.hypot(x0, y0) * Math.hypot(x1, y1)) || 0;
}

// Those for which the measure is least.
function least(choices, measure) {
  const smallest = Math.min(...choices.map(measure));
  return choices.filter((choice) => measure(choice) < smallest + 0.001);
}

function legalIfAny(choices) {
  return choices.some(isLegal) ? choices.filter(isLegal) : choices;
}

// Those that begin with these touches.
function byTouches(choices, ...names) {
  return choices.filter(({ touches }) =>
    names.every((name, turn) => touches[turn]?.includes(name)),
  );
}

// Of the moves of one piece, or into one place, only the shortest: a car stops at the cell touched.
function shortest(choices) {
  const shareAnEnd = (one, other) =>
    [0, -1].some((end) => String(one.arrow.at(end)) === String(other.arrow.at(end)));
  const isShorter = (one, other) => lengthOf(one) < lengthOf(other) - 0.001;
  const isOutdone = (choice) =>
    choice.isQuick &&
    choices.some((other) => shareAnEnd(choice, other) && isShorter(other, choice));
  return choices.filter((choice) => !isOutdone(choice));
}

// Of the moves of the piece that is dragged: those that end where it is dropped, or else go its way.
function byDrag(choices, drag) {
  const miss = (choice) => Math.hypot(...shiftOf(choice).map((far, axis) => far - drag[axis]));
  const isNear = (choice) => miss(choice) < LARGEST_MISS || cosine(shiftOf(choice), drag) > ALONG;
  const dropped = least(choices.filter(lengthOf).filter(isNear), miss);
  const headed = least(
    choices.filter(({ heading }) => heading && cosine(heading, drag) > ROUGHLY),
    ({ heading }) => -cosine(heading, drag),
  );
  return dropped.some(isLegal) ? dropped : [...dropped, ...headed];
}

// Where some actions have a heading, an arrow key is for those alone.
function byKey(choices, direction) {
  const hasHeadings = choices.some(({ heading }) => heading);
  const wayOf = (choice) => (hasHeadings ? (choice.heading ?? [0, 0]) : shiftOf(choice));
  const thatWay = choices.filter((each) => each.isQuick && cosine(wayOf(each), direction) > ALONG);
  return shortest(legalIfAny(thatWay));
}
