// Two questions about the rules, asked only on request: their ground sizes, and what an edit changed.

class RuleTools {
  askers = { sizes: new Asker("sizes"), difference: new Asker("difference") };
  setup = null;
  // The question that was asked while the rules were being loaded.
  waiting = null;

  constructor(files, game) {
    Object.assign(this, { files, game });
    byId("ask-sizes").addEventListener("click", () => this.ask("sizes"));
    byId("ask-difference").addEventListener("click", () => this.ask("difference"));
  }

  doubt() {
    for (const asker of Object.values(this.askers)) asker.drop();
    this.setup = null;
    this.files.showSizes([]);
    byId("tool-note").replaceChildren();
  }

  follow(setup) {
    const { waiting } = this;
    Object.assign(this, { setup, waiting: null });
    if (waiting) this.ask(waiting);
  }

  async ask(kind) {
    byId("tool-note").textContent = "Working it out…";
    if (!this.setup) return void (this.waiting = kind);
    const news = await this.askers[kind].ask(this.setup);
    if (!news) return;
    const note = news.error ?? news.answer.note;
    byId("tool-note").replaceChildren(this.files.linked(note));
    if (news.answer?.lines) this.files.showSizes(news.answer.lines);
    if (news.answer?.moves) this.game.demonstrate(news.answer.moves);
  }
}
