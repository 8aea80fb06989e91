// Ties the parts together. Any change puts all answers in doubt. After a pause in typing the rules
// are loaded anew, and every part follows that one setup: the form, the edits and the revision of
// the files on disk.

const PAUSE_MILLISECONDS = 180;
const WATCH_MILLISECONDS = 1000;

const loader = new Asker("rules");
const files = new Files(() => changed("rules"));
const form = new Form(changed);
const painter = new Painter(form);
const verdict = new Verdict(files);
const command = new Command();
const graph = new GraphPanel();
const comparison = new ComparisonPanel();
const game = new Game(files, verdict, (moves, step) => graph.mark(moves, step));

// Each has `doubt(what)`, which marks what it shows as old, and `follow(setup)`.
const parts = [verdict, game, graph, comparison, new RuleTools(files, game)];
let pause = null;
let revision = null;

function typedSetup() {
  return { ...form.setup, edits: files.edits, revision: "" };
}

// `what` has changed: the "entry" of the menu, the "puzzle" or the "rules".
function changed(what) {
  if (what === "puzzle") game.forgetMoves(form.entry.key);
  loader.drop();
  for (const part of [command, painter, ...parts]) part.doubt(what);
  byId("retry").hidden = true;
  clearTimeout(pause);
  pause = setTimeout(refresh, what === "entry" ? 0 : PAUSE_MILLISECONDS);
}

async function refresh() {
  const typed = typedSetup();
  const news = await loader.ask(typed);
  if (!news) return;
  const loaded = news.answer;
  if (loaded) {
    if (files.adoptFormerDrafts(loaded.files)) return changed("rules");
    revision = loaded.revision;
    files.load(loaded.files);
    command.load(loaded.command);
    painter.load(loaded.level);
  }
  pause = null;
  for (const part of parts) part.follow({ ...typed, revision: loaded?.revision ?? "" });
}

// Notices a file that was saved in another editor, and a server that is back.
async function watchFiles() {
  const known = revision;
  try {
    if (document.hidden || pause !== null) return;
    const found = await (await post("/revision", typedSetup())).json();
    if (pause !== null || revision !== known || found.revision === known) return;
    revision = found.revision;
    changed("rules");
  } catch (error) {
    explain(error);
    revision = null;
  } finally {
    setTimeout(watchFiles, WATCH_MILLISECONDS);
  }
}

Asker.onOutdated = () => changed("rules");
Asker.onSlow = (isAnySlow) => (byId("cancel").hidden = !isAnySlow);
byId("cancel").addEventListener("click", () => {
  Asker.cancelAll();
  byId("retry").hidden = false;
});
byId("retry").addEventListener("click", () => changed("rules"));

for (const panel of ["graph", "comparison"]) {
  byId(`to-${panel}`).addEventListener("click", () => {
    byId(panel).open = true;
    byId(panel).scrollIntoView();
  });
}
document.addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, input:not(#slider)")) return;
  const isModified = event.altKey || event.ctrlKey || event.metaKey;
  const letter = event.key.toLowerCase();
  if (letter === "u" && !isModified) game.undo();
  else if (letter === "h" && !isModified) game.hint();
  else if (game.setup) game.player.press(event);
});

files.draw();
changed("entry");
watchFiles();
