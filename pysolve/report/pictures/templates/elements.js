// Small helpers for building the page, and the switch between its themes.

const byId = (id) => document.getElementById(id);

// Strings among the children become text, never markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

function addShape(parent, tag, attributes) {
  const shape = document.createElementNS(parent.namespaceURI, tag);
  return parent.appendChild(setAttributes(shape, attributes));
}

// Unlike scrollIntoView, this never moves the page itself.
function centre(inside, pane) {
  const inner = inside.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  pane.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}

// A browser may deny a page its storage or its history. The page then does without.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const rootStyle = document.documentElement.style;
rootStyle.colorScheme = attempt(() => localStorage.getItem("pysolve theme")) ?? "";
byId("theme").addEventListener("click", () => {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  rootStyle.colorScheme = (rootStyle.colorScheme || preferred) === "dark" ? "light" : "dark";
  attempt(() => localStorage.setItem("pysolve theme", rootStyle.colorScheme));
});
