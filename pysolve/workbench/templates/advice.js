// How far the goal is from the current state, and the way there.

const beginsWith = (list, start) => start.every((item, index) => list[index] === item);

function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

// What stands in the place of a next move. A search that was cut short has proved nothing.
function noMove({ frames, isHopeless }) {
  if (frames) return { words: "the goal is reached" };
  return { words: isHopeless ? "there is none" : "none has been found so far" };
}

class Advice {
  asker = new Asker("advice");

  // `opening` is the promise of the verdict on the start, which is advice too.
  restart(setup, opening) {
    this.asker.drop();
    Object.assign(this, { setup, opening, best: null, asked: null });
  }

  // Gives { frames } of the plan's rest, from the current one on; or { text } if none was found,
  // with `isHopeless` if it is proved that none exists.
  // Gives null if a newer question has taken over.
  after(moves) {
    // What is left of a best plan is still a best plan.
    const { best } = this;
    if (best && moves.length >= best.from && beginsWith(best.moves, moves)) {
      return Promise.resolve({
        frames: best.frames.slice(moves.length - best.from),
        isOptimal: true,
      });
    }
    const key = JSON.stringify(moves);
    if (this.asked?.key !== key) this.asked = { key, promise: this.ask(moves) };
    return this.asked.promise;
  }

  // A search that was cancelled or has failed is not remembered, so a hint can try it again.
  async ask(moves) {
    const { setup } = this;
    this.asker.drop();
    const news = await ((!moves.length && this.opening) || this.asker.ask(setup, moves));
    if (!news || setup !== this.setup) return null;
    if (news.error || news.answer.status === "unknown") {
      if (!moves.length) this.opening = null;
      if (this.asked?.key === JSON.stringify(moves)) this.asked = null;
    }
    if (news.error) return { text: news.error.text };
    const { status, verdict, film, isOptimal } = news.answer;
    if (status === "unsolvable")
      return { text: "The goal cannot be reached from here.", isHopeless: true };
    if (!film) return { text: `From here: ${verdict.text}` };
    const frames = framesOf(film);
    const rest = frames.slice(1).map((frame) => frame.move.action);
    if (isOptimal) this.best = { from: moves.length, moves: [...moves, ...rest], frames };
    return { frames, isOptimal };
  }

  inWords({ text, frames, isOptimal }) {
    if (text) return text;
    const moves = `${counted(frames.length - 1, "move")} to go`;
    if (!isOptimal) return `${moves}, on a way that is not proved the best.`;
    return this.setup.cheapest ? `${moves} on the cheapest way.` : `${moves}.`;
  }
}
