// What is typed goes into the browser's storage at once, so it outlasts the page and the server.

const memory = {
  prefix: "pysolve ",

  get(name) {
    return attempt(() => JSON.parse(localStorage.getItem(this.prefix + name)));
  },

  // Null forgets it.
  set(name, value) {
    try {
      if (value === null) localStorage.removeItem(this.prefix + name);
      else localStorage.setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      showTrouble(
        "This browser does not keep what you type. Download your edits before you leave.",
      );
    }
  },

  // The rest of each name that begins like this.
  namesAfter(beginning) {
    const start = this.prefix + beginning;
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  },
};
