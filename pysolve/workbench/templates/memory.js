// What is typed goes into the browser's storage at once, so it outlasts the page and the server.

class Store {
  static prefix = "pysolve ";

  // The name of one of the browser's. It may deny a page even a look at that.
  constructor(area) {
    this.area = area;
  }

  get(name) {
    return attempt(() => JSON.parse(window[this.area].getItem(Store.prefix + name)));
  }

  // Null forgets it.
  set(name, value) {
    try {
      if (value === null) window[this.area].removeItem(Store.prefix + name);
      else window[this.area].setItem(Store.prefix + name, JSON.stringify(value));
    } catch {
      showTrouble(
        "This browser does not keep what you type. Download your edits before you leave.",
      );
    }
  }

  // The rest of each name that begins like this.
  namesAfter(beginning) {
    const start = Store.prefix + beginning;
    const keys = attempt(() => Object.keys(window[this.area])) ?? [];
    return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  }
}

// All tabs of the browser share this.
const shared = new Store("localStorage");

// Each tab keeps its own values here. A new tab begins with the latest of any other.
const memory = {
  own: new Store("sessionStorage"),

  get(name, otherwise) {
    const value = this.own.get(name) ?? shared.get(name) ?? otherwise;
    this.own.set(name, value);
    return value;
  },

  set(name, value) {
    this.own.set(name, value);
    shared.set(name, value);
  },
};
