// Sets a water sort level by tapping: a colour, and then the places that get it.
// The level is still the text in the form. The painter writes it, a tube a line.

const AIR = "-";

class Painter {
  level = null;
  colour = null;

  constructor(form) {
    this.form = form;
    const actions = {
      "more-tubes": () => this.level.tubes.push([]),
      "fewer-tubes": () => this.level.tubes.pop(),
      higher: () => this.level.height++,
      lower: () => {
        this.level.height--;
        for (const tube of this.level.tubes) tube.splice(this.level.height);
      },
      "empty-tubes": () => (this.level.tubes = this.level.tubes.map(() => [])),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id).addEventListener("click", () => this.change(action));
    }
  }

  // A tap must not paint on a level that has been typed over since.
  doubt() {
    byId("painter").hidden = !this.form.entry.hasPainter;
    byId("easel").inert = this.form.setup.text !== this.written;
  }

  load(level) {
    this.level = level;
    byId("easel").inert = false;
    if (level) this.draw();
  }

  change(action) {
    // What was typed, or a level that is wiped, can be had back.
    const mayLoseText = this.form.setup.text !== this.written;
    const units = this.level.tubes.flat().length;
    action();
    const { tubes, height } = this.level;
    if (mayLoseText || tubes.flat().length < units - 1) this.form.putAside(this.form.setup);
    const line = (tube) => [...tube, ...Array(height - tube.length).fill(AIR)].join(",");
    this.written = tubes.map(line).join("\n");
    this.draw();
    this.form.replacePuzzle(this.written);
  }

  // Colour sinks to the lowest empty place, and closes the gap that is left by air.
  paint(tube, place) {
    if (this.colour === AIR) tube.splice(place, 1);
    else tube[Math.min(place, tube.length)] = this.colour;
  }

  draw() {
    const { tubes, height, palette, most } = this.level;
    const names = [...palette.map(([name]) => name), AIR];
    if (!names.includes(this.colour)) this.colour = names[0];
    const focused = byId("easel").querySelector(":focus")?.name;
    byId("palette").replaceChildren(...names.map((name) => this.swatch(name)));
    byId("rack").replaceChildren(...tubes.map((_, index) => this.tube(index)));
    byId("fewer-tubes").disabled = tubes.length <= 2;
    byId("more-tubes").disabled = tubes.length >= most.tubes;
    byId("lower").disabled = height <= 2;
    byId("higher").disabled = height >= most.height;
    const buttons = [...byId("easel").querySelectorAll("button[name]")];
    buttons.find(({ name }) => name === focused)?.focus({ preventScroll: true });
  }

  // A colour's count shows what is still missing.
  swatch(colour) {
    const count = this.level.tubes.flat().filter((unit) => unit === colour).length;
    const label = colour === AIR ? "erase" : count ? `${colour} ${count}` : colour;
    const swatch = this.button(`colour ${colour}`, colour, label, () => {
      this.colour = colour;
      this.draw();
    });
    return setAttributes(swatch, { "aria-pressed": colour === this.colour });
  }

  tube(index) {
    const places = Array.from({ length: this.level.height }, (_, place) => {
      const name = `tube ${index + 1}, place ${place + 1}`;
      const colour = this.level.tubes[index][place];
      const paint = () => this.change(() => this.paint(this.level.tubes[index], place));
      const button = this.button(name, colour, colour ?? "", paint);
      return setAttributes(button, { "aria-label": `${name}: ${colour ?? "empty"}` });
    });
    return element("div", {}, element("span", {}, `${index + 1}`), ...places);
  }

  button(name, colour, label, onclick) {
    const button = element("button", { name, onclick }, label);
    const [, background, color] = this.level.palette.find(([each]) => each === colour) ?? [];
    if (background) Object.assign(button.style, { background, color });
    return button;
  }
}
