// Play: the moves made so far, the choices at the current step, undo, hints and solving on.

const NO_MOVES = { moves: [], step: 0 };
const NO_BOARD = { size: [1, 1], shapes: [], labels: [], line: "", variables: "" };

class Game {
  asker = new Asker("position");
  advice = new Advice();
  player = new Player((step) => this.stepped(step));
  gestures = new Gestures({
    onChoose: (choice) => this.make(choice.action),
    onNarrow: (choices) => this.highlight(choices),
    onDoubt: (choices) => this.askWhich(choices),
    onNothing: () =>
      this.refuseAndShow({ text: "No action of these rules does that.", places: [] }),
    inTurn: (action) => this.inTurn(action),
  });
  setup = null;
  positions = new Map();
  replayed = null;
  ready = Promise.resolve();
  turns = Promise.resolve();

  // `onShow` hears of the moves and the step, whenever either changes.
  constructor(files, verdict, onShow) {
    Object.assign(this, { files, verdict, onShow });
    byId("undo").addEventListener("click", () => this.undo());
    byId("hint").addEventListener("click", () => this.hint());
    byId("solve").addEventListener("click", () => this.solve());
  }

  get moves() {
    return this.player.frames.slice(1).map((frame) => frame.move.action);
  }

  get played() {
    return this.moves.slice(0, this.player.step);
  }

  // Nothing that is known about moves holds. Under other rules the board may still be right.
  doubt(what) {
    this.setup = null;
    // A move that is made meanwhile waits for the new rules.
    this.replayed ??= Promise.withResolvers();
    this.ready = this.replayed.promise;
    this.asker.drop();
    this.advice.asker.drop();
    this.player.pause();
    if (what !== "rules") this.clear();
    this.player.announce("", null);
    this.refuse(null);
    this.say("");
    markOld("table");
    byId("table").setAttribute("aria-busy", "true");
  }

  clear() {
    this.player.load([NO_BOARD], 0);
    this.list([], "");
    this.gestures.load([], []);
    byId("title").textContent = byId("goal").textContent = "";
  }

  // Replays the remembered moves under this setup, as far as it allows them.
  async follow(setup) {
    const { moves, step } = memory.get(`play ${setup.entry}`, NO_MOVES);
    const news = await this.asker.ask(setup, moves);
    if (!news) return;
    this.replayed.resolve();
    this.replayed = null;
    byId("table").inert = Boolean(news.error);
    if (news.error) return this.fail(news.error);
    markOld("table", false);
    Object.assign(this, { setup, positions: new Map() });
    this.advice.restart(setup, this.verdict.news);
    byId("title").textContent = news.answer.title;
    byId("goal").textContent = news.answer.goal;
    this.arrive(news.answer, step);
    // Until play goes on, moves that an edit has cut off are kept for rules that allow them again.
    memory.set(`play ${setup.entry}`, { moves, step });
  }

  fail(error) {
    this.list([], "");
    this.say(error.text);
    byId("table").removeAttribute("aria-busy");
  }

  forgetMoves(entry) {
    memory.set(`play ${entry}`, NO_MOVES);
  }

  // Moves that are made quickly wait for one another.
  inTurn(action) {
    this.turns = this.turns.then(async () => {
      await this.ready;
      if (this.setup) await action();
    });
  }

  async make(action) {
    this.player.pause();
    if (action === this.moves[this.player.step]) return this.player.goTo(this.player.step + 1);
    const moves = [...this.played, action];
    this.ready = this.asker.ask(this.setup, moves).then((news) => {
      if (news?.error) this.refuseAndShow(news.error);
      else if (news?.answer.refusal) this.refuseAndShow(news.answer.refusal);
      else if (news) this.arrive(news.answer, moves.length);
    });
  }

  arrive(position, step) {
    const frames = framesOf(position.film);
    this.positions.set(JSON.stringify(frames.slice(1).map((frame) => frame.move.action)), position);
    this.player.load(frames, step);
    if (position.refusal) this.refuse(position.refusal);
  }

  undo() {
    this.inTurn(() => {
      const { frames, step } = this.player;
      if (step > 0) this.player.load(frames.slice(0, step), step - 1);
    });
  }

  stepped(step) {
    this.refuse(null);
    if (!this.setup) return;
    memory.set(`play ${this.setup.entry}`, { moves: this.moves, step });
    byId("undo").disabled = step === 0;
    this.onShow(this.moves, step);
    this.ready = this.offer(this.played);
  }

  async offer(played) {
    const key = JSON.stringify(played);
    this.asker.drop();
    if (!this.positions.has(key)) {
      byId("table").setAttribute("aria-busy", "true");
      this.gestures.choices = [];
      this.say("");
      // Steps that are only passed through are not worth a question.
      await new Promise((resolve) => setTimeout(resolve, 80));
      if (!this.isAt(played)) return;
      const news = await this.asker.ask(this.setup, played);
      if (news?.error) this.fail(news.error);
      if (!news?.answer) return;
      this.positions.set(key, news.answer);
    }
    const { spots, choices, isFinished, isCutShort } = this.positions.get(key);
    const none = choices.some((choice) => choice.isLegal) ? "" : "None.";
    this.list(choices, isCutShort ? "There are more than these." : none);
    this.gestures.load(spots, choices);
    byId("table").removeAttribute("aria-busy");
    byId("hint").disabled = byId("solve").disabled = isFinished;
    if (isFinished) this.say(`The goal is reached, in ${counted(played.length, "move")}.`);
    else this.withAdvice();
  }

  isAt(played) {
    return this.setup && JSON.stringify(this.played) === JSON.stringify(played);
  }

  // Advice that comes after another move has been made is dropped.
  async withAdvice(use = () => {}) {
    const { played } = this;
    this.say("Looking for the way on…");
    const advice = await this.advice.after(played);
    if (!advice || !this.isAt(played)) return;
    this.say(this.advice.inWords(advice));
    use(advice);
  }

  hint() {
    this.inTurn(() => {
      this.withAdvice((advice) => {
        const move = advice.frames?.[1]?.move;
        this.player.announce("Hint", move ?? noMove(advice));
        this.highlight(move ? [move] : []);
      });
    });
  }

  solve() {
    this.inTurn(() => {
      this.withAdvice((advice) => {
        const { frames } = advice;
        if (!frames?.[1]) return this.player.announce("Plan", noMove(advice));
        const { step } = this.player;
        this.player.load([...this.player.frames.slice(0, step + 1), ...frames.slice(1)], step);
        this.player.advance();
      });
    });
  }

  // Plays these moves from the start. The rules may refuse the last.
  demonstrate(moves) {
    this.inTurn(async () => {
      this.player.pause();
      const news = await this.asker.ask(this.setup, moves);
      if (news?.error) this.refuseAndShow(news.error);
      if (!news?.answer) return;
      this.player.load(framesOf(news.answer.film), 0, news.answer.refusal?.move);
      byId("board").scrollIntoView({ block: "nearest" });
      this.player.advance();
    });
  }

  list(choices, remark) {
    const hadFocus = byId("choices").contains(document.activeElement);
    const button = ({ action, words }) => {
      const onclick = () => this.inTurn(() => this.make(action));
      return element("button", { value: action, title: action, onclick }, words);
    };
    const legal = choices.filter(isLegal).map(button);
    byId("choices").replaceChildren(...legal, remark);
    byId("illegal").replaceChildren(...choices.filter((choice) => !choice.isLegal).map(button));
    if (hadFocus) legal[0]?.focus({ preventScroll: true });
  }

  highlight(moves) {
    const buttons = [...byId("choices").children];
    for (const button of buttons) {
      button.classList.toggle(
        "meant",
        moves.some(({ action }) => action === button.value),
      );
    }
    const first = buttons.find((button) => button.classList.contains("meant"));
    if (first) centre(first, byId("choices"));
  }

  askWhich(choices) {
    this.player.announce("Choose", { words: `one of the ${choices.length} marked moves` });
    byId("choices").scrollIntoView({ block: "nearest" });
  }

  // The player has just tried this move, and must see why nothing happens.
  refuseAndShow(refusal) {
    this.refuse(refusal);
    this.player.announce("Illegal", refusal.move, true);
    byId("refusal").scrollIntoView({ block: "nearest" });
  }

  refuse(refusal) {
    byId("refusal").hidden = !refusal;
    this.files.blame(refusal?.places ?? []);
    if (!refusal) return;
    const rule = refusal.rule ? [element("pre", {}, refusal.rule)] : [];
    byId("refusal").replaceChildren(this.files.linked(refusal), ...rule);
  }

  say(text) {
    byId("to-go").textContent = text;
  }
}
