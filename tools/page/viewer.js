// Stepping through a tree of moves by buttons, keys and the address. It follows boards.js.

// A node has its `move`, its `text` and its `ply`, a `parent` unless it is a start position, and perhaps a `next`.
// `current` is on the board.
let current;
// The page's own part: draw(node), addressOf(node), nodeAt(address), buttonsOf(node), and its `controls`.
let page;
let isStepping = false;

function show(node) {
  current?.button?.removeAttribute("aria-current");
  current = node;
  page.draw(node);
  node.button?.setAttribute("aria-current", true);
}

// A run of steps makes one entry in the history, so that Back undoes a jump or the whole run.
function writeAddress(isStep) {
  const address = "#" + page.addressOf(current);
  if (address === (location.hash || "#" + page.addressOf(page.nodeAt("")))) return;
  history[isStep && isStepping ? "replaceState" : "pushState"](null, "", address);
  isStepping = isStep;
}

// Unfolds what hides the button, and scrolls its pane only if it is out of sight.
function reveal(button) {
  if (!button) return;
  for (let fold = button; (fold = fold.parentElement.closest("details")); ) {
    if (!fold.firstChild.contains(button)) fold.open = true;
  }
  const pane = button.closest(".pane"), frame = pane.getBoundingClientRect(), box = button.getBoundingClientRect();
  const top = frame.top + (pane.querySelector(".head")?.offsetHeight ?? 0);
  pane.scrollTop += Math.min(box.top - top, Math.max(0, box.bottom - frame.bottom + 2));
}

function showAndReveal(node) {
  show(node);
  page.buttonsOf(node).forEach(reveal);
}

function jumpTo(node) {
  showAndReveal(node);
  writeAddress(false);
}

// A click scrolls nothing, so that a second one falls on the same move.
function pick(node) {
  show(node);
  writeAddress(false);
}

const addMoveButton = (parent, node, text) =>
  node.button = Object.assign(add(parent, "button", {}, text), {onclick: () => pick(node)});

function rootOf(node) {
  while (node.parent) node = node.parent;
  return node;
}

function endOf(node) {
  while (node.next) node = node.next;
  return node;
}

// Each has an id, which is also the key of its words, and a `target` that gives the node to show, or an `action`.
const commonControls = {
  first: {label: "|◁", key: "Home", target: () => rootOf(current)},
  back: {label: "◁", key: "ArrowLeft", isStep: true, target: () => current.parent},
  next: {label: "▷", key: "ArrowRight", isStep: true, target: () => current.next},
  last: {label: "▷|", key: "End", target: () => endOf(current)},
  flip: {label: "⇅", key: "F", action() { flipped = !flipped; show(current); }},
};

function useControl({target, action, isStep = false}, isHeld = false) {
  if (action) return action();
  showAndReveal(target() ?? current);
  // Browsers limit how often the address may change, so that waits until a key is let go.
  if (!isHeld) writeAddress(isStep);
}

function startViewer(parts) {
  page = parts;
  for (const [id, control] of Object.entries(page.controls)) {
    const title = words[id] + (control.key ? ` (${control.key})` : "");
    const button = $(id) ?? add($("controls"), "button", {id, "aria-label": words[id]}, control.label);
    Object.assign(button, {title, onclick: () => useControl(control)});
  }
  const controlFor = event => !event.ctrlKey && !event.altKey && !event.metaKey &&
    Object.values(page.controls).find(({key}) => key?.toLowerCase() === event.key.toLowerCase());
  document.onkeydown = event => {
    const control = controlFor(event);
    if (!control) return;
    event.preventDefault();
    useControl(control, event.repeat);
  };
  document.onkeyup = event => controlFor(event) && writeAddress(isStepping);
  $("board").setAttribute("aria-label", words.board);
  (window.onhashchange = () => {
    isStepping = false;
    showAndReveal(page.nodeAt(location.hash.slice(1)));
  })();
}
