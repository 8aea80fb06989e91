// Talks to the server. Every request carries the key from the page's address.

const KEY = new URLSearchParams(location.search).get("key");
const QUIET_MILLISECONDS = 300;
const STOPPED =
  "The server does not answer. What you typed is kept in this browser: download it, or run " +
  `the command again with --port ${location.port || 80} and open the new address.`;

async function post(path, body, signal) {
  const headers = { "Content-Type": "application/json", "X-Pysolve-Key": KEY };
  const response = await fetch(path, {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal,
  });
  if (!response.ok) throw new Error(await response.text());
  if (byId("trouble").textContent === STOPPED) showTrouble("");
  return response;
}

// The browser throws a TypeError when there is no server to talk to.
function explain(error) {
  if (!(error instanceof TypeError)) return error.message;
  showTrouble(STOPPED);
  return "The server does not answer.";
}

async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// Asks one kind of question. A new one drops the one before, so no stale answer is ever shown.
class Asker {
  static open = new Set();
  // Told whether any question has been open for so long that the user is waiting for it.
  static onSlow = () => {};
  // Told that a file has changed on disk since the rules were loaded.
  static onOutdated = () => {};
  question = null;

  constructor(kind) {
    this.kind = kind;
  }

  // Gives { answer } or { error }, or null if the question was dropped.
  async ask(setup, moves = [], onNews = () => {}) {
    this.drop();
    const question = (this.question = { controller: new AbortController() });
    const { signal } = question.controller;
    const timer = setTimeout(() => {
      question.isSlow = true;
      Asker.tellIfSlow();
    }, QUIET_MILLISECONDS);
    Asker.open.add(question);
    try {
      const response = await post("/ask", { ...setup, kind: this.kind, moves }, signal);
      for await (const news of jsonLines(response)) {
        if (news.isOutdated && !signal.aborted) Asker.onOutdated();
        if (news.isOutdated || signal.aborted) return null;
        if (news.answer || news.error) return news;
        question.ticket ??= news.ticket;
        if (!news.ticket) onNews(news);
        else if (question.isCancelled) Asker.cancel(question);
      }
      throw new TypeError("the answer broke off");
    } catch (error) {
      return signal.aborted ? null : { error: { text: explain(error), places: [] } };
    } finally {
      clearTimeout(timer);
      Asker.open.delete(question);
      Asker.tellIfSlow();
    }
  }

  drop() {
    this.question?.controller.abort();
  }

  // Unlike a dropped question, this one still says how far it got.
  static cancel(question) {
    question.isCancelled = true;
    if (question.ticket) post("/cancel", { ticket: question.ticket }).catch(explain);
  }

  static cancelAll() {
    for (const question of Asker.open) Asker.cancel(question);
  }

  static tellIfSlow() {
    Asker.onSlow([...Asker.open].some((question) => question.isSlow));
  }
}
