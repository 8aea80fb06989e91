// The choice of a puzzle, its text and options, and the switches for its variants.

const MOST_PUT_ASIDE = 30;

// What the user has set, in a form that is equal for equal setups.
function gistOf({ text, options, variants, constants, cheapest }) {
  const flags = Object.entries(options).filter(([, value]) => value);
  const words = [
    text.trim().replaceAll("\n", "/"),
    ...flags.map((flag) => flag.join(" ")).sort(),
    ...variants.toSorted(),
    constants,
    cheapest ? "cheapest" : "",
  ];
  return words.filter(Boolean).join("; ");
}

// A new field forgets what Ctrl-Z could bring back from another puzzle.
function refill(id, value) {
  byId(id).replaceWith(Object.assign(byId(id).cloneNode(), { value }));
}

class Form {
  menu = JSON.parse(byId("menu").textContent);

  // `onChange` is told what has changed: the "entry" of the menu, the "puzzle" or the "rules".
  constructor(onChange) {
    this.onChange = onChange;
    for (const [label, entries] of Map.groupBy(this.menu, (entry) => entry.group)) {
      const options = entries.map((entry) => element("option", { value: entry.key }, entry.label));
      byId("entry").append(element("optgroup", { label }, ...options));
    }
    byId("entry").addEventListener("change", () => {
      this.open(byId("entry").value);
      onChange("entry");
    });
    byId("reset").addEventListener("click", () => {
      const isTyped = gistOf(this.setup) !== gistOf(this.entry.setup);
      if (isTyped && !confirm("Put your puzzle and its variants aside, and go back to the first?"))
        return;
      this.switchTo(this.entry.setup);
    });
    byId("aside").addEventListener("change", () => this.switchTo(JSON.parse(byId("aside").value)));
    byId("text-field").addEventListener("input", () => {
      this.leaveSample(this.stored.text, byId("text").value);
      this.changed("puzzle");
    });
    byId("fields").addEventListener("input", () => this.changed("puzzle"));
    byId("switches").addEventListener("input", () => this.changed("rules"));
    this.open(memory.get(this.choiceName, this.menu[0].key));
  }

  // Each command line remembers its own choice, and opens on its own puzzle at first.
  get choiceName() {
    return `choice ${this.menu[0].key}`;
  }

  open(key) {
    this.entry = this.menu.find((entry) => entry.key === key) ?? this.menu[0];
    byId("entry").value = this.entry.key;
    memory.set(this.choiceName, this.entry.key);
    this.fill(memory.get(`setup ${this.entry.key}`, this.entry.setup));
    this.stored = this.setup;
    this.listAside();
  }

  fill({ text, options, variants, constants, cheapest }) {
    const field = ({ name, help, isFlag }) => {
      const value = options[name] ?? "";
      const input = isFlag ? { type: "checkbox", checked: Boolean(value) } : { value };
      return element("label", { title: help }, `${name} `, element("input", { name, ...input }));
    };
    const variant = ([name, title]) => {
      const box = element("input", { type: "checkbox", name, checked: variants.includes(name) });
      return element("label", { title }, box, ` ${name}`);
    };
    byId("subject").textContent = this.entry.subject;
    refill("text", text);
    byId("fields").replaceChildren(...this.entry.fields.map(field));
    byId("variants").replaceChildren(...this.entry.offered.map(variant));
    refill("constants", constants);
    byId("cheapest").checked = cheapest;
    this.fitText();
  }

  fitText() {
    byId("text").rows = Math.min(8, byId("text").value.split("\n").length);
  }

  // The sample's start and goal belong to its board. A change to most of the text is another board.
  leaveSample(before, after) {
    const { head, tail } = sharedEnds(before, after);
    if (2 * (head + tail) >= Math.max(before.length, after.length)) return;
    for (const input of byId("fields").querySelectorAll("input:not([type])")) {
      if (input.value === this.entry.setup.options[input.name]) input.value = "";
    }
  }

  replacePuzzle(text) {
    this.fill({ ...this.setup, text, options: {} });
    this.changed("puzzle");
  }

  switchTo(setup) {
    this.putAside(this.setup);
    this.fill(setup);
    this.changed("puzzle");
  }

  changed(what) {
    this.fitText();
    const name = `setup ${this.entry.key}`;
    const latest = shared.get(name);
    const isFromAnotherTab = latest && gistOf(latest) !== gistOf(this.stored);
    if (isFromAnotherTab) this.putAside(latest);
    memory.set(name, (this.stored = this.setup));
    this.listAside();
    this.onChange(what);
  }

  // A setup is put aside when something other than typing replaces it.
  putAside(setup) {
    if (gistOf(setup) === gistOf(this.entry.setup)) return;
    const others = this.aside.filter((other) => gistOf(other) !== gistOf(setup));
    shared.set(`aside ${this.entry.key}`, [setup, ...others].slice(0, MOST_PUT_ASIDE));
  }

  get aside() {
    return shared.get(`aside ${this.entry.key}`) ?? [];
  }

  // Those of the same family that were typed for another command line, or another installation.
  get strays() {
    const keys = shared.namesAfter("setup ").filter((key) => !this.menu.some((e) => e.key === key));
    const fieldsOf = ({ options }) => Object.keys(options).sort().join();
    const setups = keys.map((key) => shared.get(`setup ${key}`));
    return setups.filter((setup) => fieldsOf(setup) === fieldsOf(this.setup));
  }

  listAside() {
    const setups = [...this.aside, ...this.strays];
    const option = (setup) => element("option", { value: JSON.stringify(setup) }, gistOf(setup));
    const title = element("option", { disabled: true, selected: true }, "Put aside");
    byId("aside").replaceChildren(title, ...setups.map(option));
    byId("aside").hidden = !setups.length;
  }

  get setup() {
    const valueOf = (input) =>
      input.type !== "checkbox" ? input.value : input.checked ? "yes" : "";
    const fields = [...byId("fields").querySelectorAll("input")];
    return {
      entry: this.entry.key,
      text: byId("text").value,
      options: Object.fromEntries(fields.map((input) => [input.name, valueOf(input)])),
      variants: [...byId("variants").querySelectorAll(":checked")].map((box) => box.name),
      constants: byId("constants").value,
      cheapest: byId("cheapest").checked,
    };
  }
}
