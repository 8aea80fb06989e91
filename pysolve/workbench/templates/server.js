// Talks to the server. Every request carries the key from the page's address.

const KEY = new URLSearchParams(location.search).get("key");
const STOPPED =
  "The server does not answer. What you typed is kept in this browser: download it, or run " +
  `the command again with --port ${location.port} and open the new address.`;

function showTrouble(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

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
  controller = null;
  ticket = null;

  constructor(kind) {
    this.kind = kind;
  }

  // Gives { answer } or { error }, or null if the question was dropped.
  async ask(setup, moves = [], onNews = () => {}) {
    this.drop();
    const { signal } = (this.controller = new AbortController());
    try {
      const response = await post("/ask", { ...setup, kind: this.kind, moves }, signal);
      for await (const news of jsonLines(response)) {
        if (signal.aborted) return null;
        if (news.answer || news.error) return news;
        if (news.ticket) this.ticket = news.ticket;
        else onNews(news);
      }
      throw new TypeError("the answer broke off");
    } catch (error) {
      return signal.aborted ? null : { error: { text: explain(error), places: [] } };
    } finally {
      if (!signal.aborted) this.ticket = null;
    }
  }

  drop() {
    this.controller?.abort();
    this.ticket = null;
  }

  // Unlike a dropped question, this one still says how far it got.
  cancel() {
    if (this.ticket) post("/cancel", { ticket: this.ticket }).catch(explain);
  }
}
