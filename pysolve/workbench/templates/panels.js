// The state graph and the table of solvers. Each is worked out only while it is open.

class GraphPanel {
  asker = new Asker("graph");
  view = new GraphView();
  setup = null;
  wanted = null;
  shown = null;
  step = 0;

  constructor() {
    byId("graph").addEventListener("toggle", () => this.refresh());
    byId("enlarge").addEventListener("input", () => this.view.mark(this.step));
  }

  doubt() {
    this.asker.drop();
    this.wanted = this.shown = null;
    this.view.load({ note: "", svg: "", marks: [] });
  }

  follow(setup) {
    this.setup = setup;
  }

  mark(moves, step) {
    Object.assign(this, { wanted: JSON.stringify(moves), step });
    this.refresh();
  }

  async refresh() {
    if (!byId("graph").open || !this.wanted) return;
    if (this.shown === this.wanted) return this.view.mark(this.step);
    this.shown = this.wanted;
    this.view.marks = [];
    byId("graph-note").textContent = "Mapping the states…";
    const news = await this.asker.ask(this.setup, JSON.parse(this.wanted));
    if (!news) return;
    if (news.error) this.shown = null;
    this.view.load(news.answer ?? { note: news.error.text, svg: "", marks: [] });
    this.view.mark(this.step);
  }
}

// It takes seconds and times things, so it does not run again by itself after an edit.
class ComparisonPanel {
  asker = new Asker("comparison");
  setup = null;
  isCurrent = false;
  isRunning = false;

  constructor() {
    byId("comparison").addEventListener("toggle", () => {
      if (byId("comparison").open && !this.isCurrent) this.run();
    });
    byId("compare").addEventListener("click", () =>
      this.isRunning && this.setup ? Asker.cancel(this.asker.question) : this.run(),
    );
  }

  doubt() {
    this.asker.drop();
    this.setup = null;
    this.isCurrent = false;
    this.show("", [], false);
  }

  // A run that was asked for while the rules were being loaded has waited for them.
  follow(setup) {
    this.setup = setup;
    if (this.isRunning) this.run();
  }

  async run() {
    this.isCurrent = true;
    this.show("Running each solver in turn…", [], true);
    const news = this.setup && (await this.asker.ask(this.setup));
    if (news?.error) this.show(news.error.text, [], false);
    else if (news) this.show(news.answer.verdict, news.answer.rows, false);
  }

  show(text, rows, isRunning) {
    this.isRunning = isRunning;
    byId("compared").textContent = text;
    byId("compare").textContent = isRunning ? "Cancel" : "Run";
    const row = (cells, index) =>
      element("tr", {}, ...cells.map((cell) => element(index ? "td" : "th", {}, cell)));
    byId("rows").firstChild.replaceChildren(...rows.map(row));
  }
}
