// The rule files: a tab for each, their drafts, and the messages about their lines.
// A draft is an edited text, with the stamp of the file as it was when the editing began.

class Files {
  loaded = [];
  drafts = new Map();
  messages = [];
  blamed = [];
  sizes = [];
  currentId = null;
  failure = null;
  editor = new Editor((text) => this.typed(text));

  constructor(onChange) {
    this.onChange = onChange;
    this.recall();
    byId("save").addEventListener("click", () => this.save());
    byId("download").addEventListener("click", () => this.download());
    byId("revert").addEventListener("click", () => this.giveUp("Revert"));
    byId("discard").addEventListener("click", () => this.giveUp("Discard"));
    byId("code").addEventListener("keydown", (event) => {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (this.current.canSave) this.save();
      else this.download();
    });
    // Another tab of the browser has been typed in.
    window.addEventListener("storage", (event) => {
      if (!event.key?.startsWith(`${Store.prefix}draft `)) return;
      this.recall();
      this.draw();
      onChange();
    });
  }

  recall() {
    this.drafts = new Map(shared.namesAfter("draft ").map((id) => [id, shared.get(`draft ${id}`)]));
  }

  get edits() {
    return Object.fromEntries([...this.drafts].map(([id, draft]) => [id, draft.text]));
  }

  // The draft of a file that is not loaded, or no longer there, keeps a tab.
  get all() {
    const others = [...this.drafts].filter(([id]) => !this.loaded.some((file) => file.id === id));
    const idle = others.map(([id, { name, owner }]) => ({ id, name, owner, isIdle: true }));
    return [...this.loaded, ...idle];
  }

  get current() {
    return this.all.find((file) => file.id === this.currentId);
  }

  // An edit to a shipped file follows it, if pysolve is now installed in another place.
  adoptFormerDrafts(files) {
    const moved = files.filter((file) => this.drafts.has(file.formerId));
    for (const file of moved) {
      const draft = this.drafts.get(file.formerId);
      this.keep({ id: file.formerId }, null);
      this.keep(file, draft);
      if (memory.get("tab", "") === file.formerId) memory.set("tab", file.id);
      if (this.currentId === file.formerId) this.currentId = null;
    }
    return moved.length > 0;
  }

  load(files) {
    const isNew = (file) => this.loaded.length > 0 && !this.loaded.some(({ id }) => id === file.id);
    const added = files.find(isNew);
    // Until the first files have come, only drafts had tabs.
    if (!this.loaded.length && document.activeElement !== this.editor.area) this.currentId = null;
    this.loaded = files;
    // Another puzzle or variant shows its rules, but never takes the editor from under a hand.
    if (added && document.activeElement !== this.editor.area) this.open(added.id);
    for (const file of files)
      if (this.drafts.get(file.id)?.text === file.text) this.keep(file, null);
    this.draw();
  }

  keep(file, draft) {
    if (draft) this.drafts.set(file.id, draft);
    else this.drafts.delete(file.id);
    shared.set(`draft ${file.id}`, draft);
  }

  typed(text) {
    const file = this.current;
    if (!file) return;
    const stamp = this.drafts.get(file.id)?.stamp ?? file.stamp;
    const { name, owner } = file;
    this.keep(file, text === file.text ? null : { name, owner, text, stamp });
    this.failure = null;
    this.draw();
    this.onChange();
  }

  giveUp(verb) {
    const file = this.current;
    if (!confirm(`${verb} your edit to ${file.name}?`)) return;
    this.keep(file, null);
    this.failure = null;
    this.draw();
    this.onChange();
  }

  // The messages stay until new ones come, but the lines that they marked may have moved.
  doubtMessages() {
    markOld("messages");
    if (!this.messages.length) return;
    this.messages = [];
    this.draw();
  }

  // Each has a kind, "error" or "warning", and the places that it names.
  report(messages) {
    this.messages = messages;
    markOld("messages", false);
    const item = (message) => element("li", { className: message.kind }, this.linked(message));
    byId("messages").replaceChildren(...messages.map(item));
    this.draw();
  }

  // The text of a message, as a link to its line if it names one.
  linked({ text, places: [place] }) {
    if (!place) return text;
    const onclick = (event) => {
      event.preventDefault();
      this.open(place.file);
      this.editor.putCaretOn(place.line);
    };
    return element("a", { href: "#", onclick }, text);
  }

  // Shows the rule that has refused a move.
  blame(places) {
    if (!places.length && !this.blamed.length) return;
    this.blamed = places;
    if (!places.length || document.activeElement === this.editor.area) return this.draw();
    this.open(places[0].file);
    this.editor.reveal(places[0].line);
  }

  // Each is that of one rule, with its file and line.
  showSizes(sizes) {
    if (!sizes.length && !this.sizes.length) return;
    this.sizes = sizes;
    this.draw();
  }

  sizesIn(id) {
    const sums = new Map();
    for (const { file, line, size } of this.sizes)
      if (file === id) sums.set(line, (sums.get(line) ?? 0) + size);
    return sums;
  }

  open(id) {
    if (id !== this.currentId) byId("editor").scrollTo(0, 0);
    this.currentId = id;
    memory.set("tab", id);
    this.draw();
  }

  marksIn(id) {
    const marks = new Map();
    const ofKind = (kind) => this.messages.filter((message) => message.kind === kind);
    for (const { kind, places } of [
      { kind: "blamed", places: this.blamed },
      ...ofKind("warning"),
      ...ofKind("error"),
    ]) {
      for (const place of places) if (place.file === id) marks.set(place.line, kind);
    }
    return marks;
  }

  draw() {
    const file =
      this.current ?? this.loaded.find(({ id }) => id === memory.get("tab", "")) ?? this.all[0];
    if (!file) return;
    this.currentId = file.id;
    const hadFocus = byId("tabs").contains(document.activeElement);
    byId("tabs").replaceChildren(...this.all.map((each) => this.tabFor(each)));
    if (hadFocus) byId("tabs").querySelector("[aria-selected=true]").focus();
    const draft = this.drafts.get(file.id);
    this.editor.marks = this.marksIn(file.id);
    this.editor.sizes = this.sizesIn(file.id);
    this.editor.show(file.id, draft?.text ?? file.text);
    byId("save").hidden = !file.canSave;
    byId("save").disabled = !draft;
    byId("revert").disabled = !draft;
    byId("revert").hidden = Boolean(file.isIdle);
    byId("discard").hidden = !file.isIdle;
    byId("file-note").textContent = this.noteOn(file, draft);
    byId("file-note").classList.toggle("error", this.failure?.id === file.id);
  }

  tabFor({ id, name, owner, isIdle }) {
    const className = [...new Set(this.marksIn(id).values())].join(" ");
    const isNamesake = (other) => other.name === name && other.id !== id;
    const folder = id.split(/[\\/]/).at(-2);
    const isUnclear = owner ? isIdle || this.loaded.some(isNamesake) : this.all.some(isNamesake);
    const title = isUnclear ? `${name} (${owner ?? folder})` : name;
    const label = this.drafts.has(id) ? `${title} •` : title;
    const tab = element("button", { className, title: id, onclick: () => this.open(id) }, label);
    return setAttributes(tab, { role: "tab", "aria-selected": id === this.currentId });
  }

  noteOn(file, draft) {
    if (!draft) return "";
    if (this.failure?.id === file.id) return this.failure.text;
    if (file.isIdle) return "An edit of yours to a file that is not loaded now.";
    if (draft.stamp !== file.stamp) return "Edited here, and since then on disk too.";
    return file.canSave ? "Not saved yet." : "Edited here only; download it to keep a file.";
  }

  async save() {
    const file = this.current;
    const draft = this.drafts.get(file.id);
    if (!draft) return;
    try {
      const response = await post("/save", { file: file.id, text: draft.text, stamp: draft.stamp });
      const { stamp } = await response.json();
      this.failure = null;
      Object.assign(file, { text: draft.text, stamp });
      const latest = this.drafts.get(file.id);
      this.keep(file, latest && latest.text !== draft.text ? { ...latest, stamp } : null);
    } catch (error) {
      this.failure = { id: file.id, text: explain(error) };
    }
    this.draw();
    this.onChange();
  }

  download() {
    saveAs(this.current.name.split(/[\\/]/).pop(), this.editor.area.value);
  }
}
