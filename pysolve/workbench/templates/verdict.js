// The verdict on the puzzle as it starts, beside the one before; and the search on its way there.

const LINES_OF_TRACE = 200;

function detailsOf(answer, files) {
  return answer.details.map((detail) => element("p", {}, files.linked(detail)));
}

class Verdict {
  asker = new Asker("verdict");
  // The last two verdicts that differ from each other.
  history = [];
  // The promise of what `Asker.ask` gives for the present setup.
  news = null;
  clock = null;

  constructor(files) {
    this.files = files;
    byId("verdicts").addEventListener("mouseenter", () => this.fit());
    window.addEventListener("resize", () => this.fit());
  }

  // What is shown no longer holds, though the new question may not have been asked yet.
  doubt(what) {
    this.asker.drop();
    clearInterval(this.clock);
    byId("now").setAttribute("aria-busy", "true");
    for (const id of ["said", "trace"]) markOld(id);
    this.files.doubtMessages();
    if (what !== "entry") return;
    this.history = [];
    byId("earlier").hidden = true;
    this.show("working", "", []);
  }

  follow(setup) {
    this.news = this.ask(setup);
  }

  async ask(setup) {
    const run = { setup, began: performance.now(), progress: "", trace: [], messages: [] };
    this.clock = setInterval(() => this.showProgress(run), 100);
    const news = await this.asker.ask(setup, [], (news) => this.hear(news, run));
    if (!news) return null;
    clearInterval(this.clock);
    this.showTrace(run);
    if (news.error) run.messages.unshift({ ...news.error, kind: "error" });
    this.files.report(run.messages);
    const { status, verdict } = news.answer ?? {};
    this.showEarlier(setup, verdict?.text);
    if (news.error) {
      this.show("error", "No verdict.", [element("p", {}, this.files.linked(news.error))]);
    } else {
      this.show(status, this.files.linked(verdict), detailsOf(news.answer, this.files));
    }
    if (news.error || status === "unknown") byId("retry").hidden = false;
    else this.remember({ status, text: verdict.text, setup: JSON.stringify(setup) });
    byId("now").removeAttribute("aria-busy");
    this.fit();
    return news;
  }

  hear(news, run) {
    if (news.progress) run.progress = news.progress;
    if (news.trace) run.trace = [...run.trace.slice(1 - LINES_OF_TRACE), news.trace];
    if (news.warning) run.messages.push({ ...news.warning, kind: "warning" });
  }

  show(status, headline, details) {
    byId("now").className = `banner ${status}`;
    markOld("said", false);
    byId("verdict").replaceChildren(headline);
    byId("proof").replaceChildren(...details);
  }

  // The banners take the height of their text, but never move the board under a player's pointer.
  fit() {
    const isTyping = document.activeElement.matches("textarea, input:not([type])");
    if (document.querySelector("#table:hover, #painter:hover") && !isTyping) return;
    const banners = byId("verdicts");
    banners.style.height = "auto";
    const height = Math.ceil(banners.getBoundingClientRect().height);
    document.documentElement.style.setProperty("--verdicts", `${height}px`);
    banners.style.height = "";
  }

  remember(verdict) {
    const other = this.history.findLast(({ text }) => text !== verdict.text);
    this.history = other ? [other, verdict] : [verdict];
  }

  // The last verdict that was another; failing that, the same one if it came before a change.
  showEarlier(setup, text) {
    const earlier =
      this.history.findLast((verdict) => verdict.text !== text) ??
      this.history.findLast((verdict) => verdict.setup !== JSON.stringify(setup));
    byId("earlier").hidden = !earlier;
    if (!earlier) return;
    byId("earlier").className = `banner ${earlier.status}`;
    byId("before").textContent = earlier.text;
  }

  // A quick answer replaces the old one without a flicker.
  showProgress(run) {
    const elapsed = performance.now() - run.began;
    if (elapsed < QUIET_MILLISECONDS) return;
    const horizon = run.trace.findLast((line) => line.startsWith("horizon")) ?? "";
    const lines = [[run.progress, horizon].filter(Boolean).join("; ")];
    const headline = `Solving for ${Math.floor(elapsed / 1000)} s`;
    this.show(
      "working",
      headline,
      lines.map((line) => element("p", {}, line)),
    );
    this.showTrace(run);
    this.showEarlier(run.setup);
    if (byId("now").scrollHeight > byId("now").clientHeight) this.fit();
    if (run.reported !== run.messages.length) this.files.report([...run.messages]);
    run.reported = run.messages.length;
  }

  showTrace(run) {
    markOld("trace", false);
    byId("trace").textContent = run.trace.join("\n");
    byId("trace").scrollTop = byId("trace").scrollHeight;
  }
}
