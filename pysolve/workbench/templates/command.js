// The command that gives the page's verdict, and the file of edited rules that it may need.

class Command {
  load({ line, file, why }) {
    const download = () => saveAs(file.name, file.text);
    const first = file
      ? [
          "First ",
          element("button", { onclick: download }, `download ${file.name}`),
          ", which " + "holds the rules as they are here, into the working directory.",
        ]
      : [why ?? ""];
    byId("command-first").replaceChildren(...first);
    byId("command").textContent = line ?? "";
    markOld("same", false);
    byId("same").inert = false;
  }

  doubt() {
    markOld("same");
    byId("same").inert = true;
  }
}
