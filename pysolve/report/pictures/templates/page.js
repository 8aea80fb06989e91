// The saved page. The address holds the current step, so that a reload keeps the place.

const { film, graph, refusal } = JSON.parse(byId("content").textContent);
const frames = framesOf(film);
const graphView = graph && new GraphView();
const player = new Player((step) => {
  graphView?.mark(step);
  attempt(() => history.replaceState(null, "", `#${step}`));
});

graphView?.load(graph);
byId("controls").hidden = frames.length === 1 && !refusal;
const remembered = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
player.load(frames, remembered ?? (refusal ? frames.length - 1 : 0), refusal);
document.addEventListener("keydown", (event) => player.press(event));
