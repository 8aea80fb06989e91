// Small helpers that several parts of the workbench use.

// What is old belongs to rules or to a puzzle that have been changed since. It is shown faded.
function markOld(id, isOld = true) {
  byId(id).classList.toggle("old", isOld);
}

function showTrouble(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

function saveAs(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/x-asp" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// How many characters two texts share at their beginning, and how many more at their end.
function sharedEnds(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { head, tail };
}
