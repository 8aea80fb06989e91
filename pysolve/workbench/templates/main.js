// Ties the parts together: any change puts all answers in doubt, and a pause in typing asks anew.

const PAUSE_MILLISECONDS = 180;

const files = new Files(() => changed("rules"));
const form = new Form(changed);
const verdict = new Verdict(files);
const graph = new GraphPanel();
const comparison = new ComparisonPanel(currentSetup);
const game = new Game(files, (moves, step) => graph.follow(game.setup, moves, step));
let pause = null;

function currentSetup() {
  return { ...form.setup, edits: files.edits };
}

function changed(what) {
  if (what === "puzzle") memory.set(`play ${form.entry.key}`, null);
  if (what === "entry") verdict.forget();
  for (const part of [verdict, game, graph, comparison]) part.doubt();
  clearTimeout(pause);
  pause = setTimeout(refresh, what === "entry" ? 0 : PAUSE_MILLISECONDS);
}

function refresh() {
  const setup = currentSetup();
  game.restart(setup, verdict.follow(setup));
}

for (const panel of ["graph", "comparison"]) {
  byId(`to-${panel}`).addEventListener("click", () => {
    byId(panel).open = true;
    byId(panel).scrollIntoView();
  });
}
byId("retry").addEventListener("click", () => changed("rules"));
document.addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, input:not(#slider)")) return;
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  const letter = event.key.toLowerCase();
  if (letter === "u" && !isModified) game.undo();
  else if (letter === "h" && !isModified) game.hint();
  else if (game.setup) game.player.press(event);
});

comparison.doubt();
files.draw();
refresh();
