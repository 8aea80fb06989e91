// The choice of a puzzle, its text and options, and the switches for its variants.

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
      this.fill(this.entry.setup);
      this.changed("puzzle");
    });
    byId("form").addEventListener("input", () => this.changed("puzzle"));
    byId("switches").addEventListener("input", () => this.changed("rules"));
    this.open(memory.get(this.choiceName));
  }

  // Each command line remembers its own choice, and opens on its own puzzle at first.
  get choiceName() {
    return `choice ${this.menu[0].key}`;
  }

  open(key) {
    this.entry = this.menu.find((entry) => entry.key === key) ?? this.menu[0];
    byId("entry").value = this.entry.key;
    memory.set(this.choiceName, this.entry.key);
    this.fill(memory.get(`setup ${this.entry.key}`) ?? this.entry.setup);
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
    byId("text").value = text;
    byId("fields").replaceChildren(...this.entry.fields.map(field));
    byId("variants").replaceChildren(...this.entry.offered.map(variant));
    byId("constants").value = constants;
    byId("cheapest").checked = cheapest;
    this.fitText();
  }

  fitText() {
    byId("text").rows = Math.min(8, byId("text").value.split("\n").length);
  }

  changed(what) {
    this.fitText();
    memory.set(`setup ${this.entry.key}`, this.setup);
    this.onChange(what);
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
