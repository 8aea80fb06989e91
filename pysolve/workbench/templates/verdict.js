// The verdict on the puzzle as it starts, beside the one before; and the search on its way there.

const LINES_OF_TRACE = 200;
const QUIET_MILLISECONDS = 300;

function detailsOf(answer, files) {
  return answer.details.map((detail) => element("p", {}, files.linked(detail)));
}

class Verdict {
  asker = new Asker("verdict");
  latest = null;
  clock = null;

  constructor(files) {
    this.files = files;
    byId("cancel").addEventListener("click", () => this.asker.cancel());
    byId("verdicts").addEventListener("mouseenter", () => this.fit());
    window.addEventListener("resize", () => this.fit());
  }

  forget() {
    this.latest = null;
    byId("earlier").hidden = true;
  }

  // What is shown no longer holds, though the new question may not have been asked yet.
  doubt() {
    this.asker.drop();
    clearInterval(this.clock);
    byId("now").setAttribute("aria-busy", "true");
  }

  // Gives what `Asker.ask` gives.
  async follow(setup) {
    this.doubt();
    const run = { began: performance.now(), progress: "", trace: [], messages: [] };
    this.clock = setInterval(() => this.showProgress(run), 100);
    byId("command").textContent = byId("command-first").textContent = "";
    const news = await this.asker.ask(setup, [], (news) => this.hear(news, run));
    if (!news) return null;
    clearInterval(this.clock);
    this.showTrace(run);
    if (news.error) run.messages.unshift({ ...news.error, kind: "error" });
    this.files.report(run.messages);
    this.showEarlier(setup);
    if (news.error) {
      this.show("error", "No verdict.", [element("p", {}, this.files.linked(news.error))]);
    } else {
      const { status, verdict } = news.answer;
      this.show(status, this.files.linked(verdict), detailsOf(news.answer, this.files));
      this.latest = { status, text: verdict.text, setup: JSON.stringify(setup) };
    }
    byId("now").removeAttribute("aria-busy");
    byId("cancel").hidden = true;
    byId("retry").hidden = !["unknown", undefined].includes(news.answer?.status);
    this.fit();
    return news;
  }

  hear(news, run) {
    if (news.files) this.files.load(news.files);
    if (news.progress) run.progress = news.progress;
    if (news.trace) run.trace = [...run.trace.slice(1 - LINES_OF_TRACE), news.trace];
    if (news.warning) run.messages.push({ ...news.warning, kind: "warning" });
    if (news.command) {
      byId("command").textContent = news.command.line;
      byId("command-first").textContent = news.command.first;
    }
  }

  show(status, headline, details) {
    byId("now").className = `banner ${status}`;
    byId("verdict").replaceChildren(headline);
    byId("proof").replaceChildren(...details);
  }

  // The banners take the height of their text, but never move the board under a player's pointer.
  fit() {
    const isTyping = document.activeElement.matches("textarea, input:not([type])");
    if (byId("table").matches(":hover") && !isTyping) return;
    const banners = byId("verdicts");
    banners.style.height = "auto";
    banners.style.height = `${Math.ceil(banners.getBoundingClientRect().height)}px`;
  }

  // The last verdict becomes the earlier one only if something has been changed since.
  showEarlier(setup) {
    if (!this.latest || this.latest.setup === JSON.stringify(setup)) return;
    byId("earlier").hidden = false;
    byId("earlier").className = `banner ${this.latest.status}`;
    byId("before").textContent = this.latest.text;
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
    byId("cancel").hidden = false;
    byId("retry").hidden = true;
    if (byId("now").scrollHeight > byId("now").clientHeight) this.fit();
    if (run.messages.length > this.files.messages.length) this.files.report([...run.messages]);
  }

  showTrace(run) {
    byId("trace").textContent = run.trace.join("\n");
    byId("trace").scrollTop = byId("trace").scrollHeight;
  }
}
