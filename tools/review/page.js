// The review page, after page_boards.js.

// Every move is a node with a `parent`, a `next` and a `ply`. Its `anchor` is the move of the game that it comments on,
// and a game is the node of its own start position. `current` is on the board.
let game, current;

function link(line, parent, anchor) {
  line.forEach((node, at) => Object.assign(node, {
    parent: line[at - 1] ?? parent, next: line[at + 1], ply: parent.ply + 1 + at, anchor: anchor ?? node}));
}

function linkGame(root) {
  Object.assign(root, {moves: root.lines[0], next: root.lines[0][0], anchor: root});
  link(root.moves, root);
  // A line comes after the one that it leaves.
  for (const node of root.lines.flat()) {
    for (const at of node.variations ?? []) link(root.lines[at], node.parent, node.anchor);
    link(node.better ?? [], node.parent, node);
    link(node.reply ?? [], node, node);
  }
}

const stepOf = node => node.anchor.ply - game.ply;
const seatOf = node => (node.ply - 1) % game.seats.length;
const opensRound = node => seatOf(node) === 0;
const roundOf = node => Math.ceil(node.ply / game.seats.length);
const numberOf = node => roundOf(node) + (opensRound(node) ? "." : "...");
const isOnStar = () => game.shape === "star";
const textOf = node => node.text + (node.sign ?? "");

function drawGraph() {
  const graph = $("graph"), x = at => 1000 * at / game.moves.length, y = share => 238 - .226 * share;
  const judged = [game, ...game.moves].filter(node => node.shares);
  const stroke = (d, colour, width, attributes = {}) => add(graph, "path", {
    d, stroke: colour, "stroke-width": width, fill: "none", "vector-effect": "non-scaling-stroke", ...attributes});
  const curve = seat => judged.map(({shares}, at) => `${x(at)} ${y(shares[seat])}`).join("L") || "0 125";
  graph.replaceChildren();
  if (isOnStar()) {
    add(graph, "rect", {class: "wood", width: 1000, height: 250, opacity: .35});
    game.seats.forEach(({word}, seat) => stroke("M" + curve(seat), "var(--army)", 2.5, {class: "curve army" + word}));
  } else {
    add(graph, "rect", {width: 1000, height: 250, fill: "var(--behind)"});
    add(graph, "path", {d: `M0 250L${curve(0)}V250Z`, fill: "var(--ahead)"});
    stroke("M" + curve(0), "var(--grid)", 1);
  }
  stroke("M0 125H1000", "#8a8378", 1);
  stroke(`M${x(stepOf(current))} 0V250`, "#3f8fdc", 2, {class: "cursor"});
  game.moves.forEach((node, at) => {
    if (!node.mark) return;
    const {mark} = node, share = node.shares[isOnStar() ? seatOf(node) : 0];
    const dot = (colour, width) => stroke(`M${x(at + 1)} ${y(share)}h.01`, colour, width, {"stroke-linecap": "round"});
    const [colour, width] = {Inaccuracy: ["#1c6fb0", 6], Mistake: ["#e08600", 8], Blunder: ["#c21f1f", 10]}[mark];
    dot("#fff", width + 3);
    dot(colour, width);
  });
}

// Remarks, which the screen and the paper share. `write` adds one move.

function addButton(parent, node, text) {
  add(parent, "button", {"aria-current": node === current}, text).onclick = () => show(node);
}
const addText = (parent, node, text) => add(parent, "span", {class: "move"}, text);

function addLine(parent, line, write) {
  let isBroken = true;
  for (const node of line) {
    if (node.preface) add(parent, "span", {class: "comment"}, node.preface + " ");
    write(parent, node, (isBroken || opensRound(node) ? numberOf(node) + " " : "") + textOf(node));
    parent.append(" ");
    if (node.comment) add(parent, "span", {class: "comment"}, node.comment + " ");
    for (const at of node.variations ?? []) {
      parent.append("( ");
      addLine(parent, game.lines[at], write);
      parent.append(") ");
    }
    isBroken = node.comment || node.variations;
  }
}

const addArmy = (parent, {word, title}) => add(parent, "span", {class: "army army" + word, title}, word);

function addHeading(parent, node) {
  const heading = add(parent, "p");
  if (node.move && isOnStar()) addArmy(heading, game.seats[seatOf(node)]);
  add(heading, "strong", {class: node.mark ?? ""},
      node.move ? `${numberOf(node)} ${textOf(node)} ${words[node.mark] ?? ""}` : words.start);
  if (node.move) add(heading, "span", {class: "score"}, "  " + (node.score ?? words.unreviewed));
}

function addVerdict(parent, node, write) {
  if (!node.mark) return;
  addLine(add(parent, "p", {class: "aside why"}, node.why + " "), node.reply, write);
  addLine(add(parent, "p", {class: "aside better"}, node.advice + " "), node.better, write);
}

function addOwnNotes(parent, node, write) {
  for (const text of [node.preface, node.comment]) if (text) add(parent, "p", {class: "aside comment"}, text);
  for (const at of node.variations ?? []) {
    addLine(add(parent, "p", {class: "aside variation"}, words.variation + " "), game.lines[at], write);
  }
}

// The whole game as a book sets it, with a diagram after each mistake and blunder.
function drawSheet() {
  const sheet = $("sheet");
  const addDiagram = node => {
    const figure = add(sheet, "figure");
    drawBoard(figure.appendChild($("board").cloneNode()), game, node);
    figure.firstChild.removeAttribute("id");
    return figure;
  };
  sheet.replaceChildren();
  if (!game.fen.startsWith("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR")) addDiagram(game);
  addOwnNotes(sheet, game, addText);
  let run = null;
  for (const node of game.moves) {
    if (node.mark) {
      const block = node.mark === "Inaccuracy" ? sheet : addDiagram(node);
      addHeading(block, node);
      addVerdict(block, node, addText);
    } else {
      const number = !run || opensRound(node) ? numberOf(node) + " " : "";
      addText(run ??= add(sheet, "p", {class: "played"}), node, number + textOf(node));
      run.append(" ");
    }
    addOwnNotes(sheet, node, addText);
    if (sheet.lastChild !== run) run = null;
  }
}

// The screen.

function fillTable(table, rows) {
  table.replaceChildren();
  rows.forEach((cells, at) => {
    const row = add(table, "tr");
    for (const text of cells) add(row, at ? "td" : "th", {}, text);
  });
}

function show(node) {
  const note = $("note"), scroll = node.anchor === current?.anchor ? note.scrollTop : 0;
  current?.anchor.button?.removeAttribute("aria-current");
  current = node;
  node.anchor.button?.setAttribute("aria-current", true);
  $("moves").scrollTop = (node.anchor.button?.offsetTop ?? 0) - $("moves").clientHeight / 2;
  drawBoard($("board"), game, node);
  drawGraph();
  note.replaceChildren();
  addHeading(note, node.anchor);
  if (isOnStar() && node.anchor.shares) {
    const chances = add(note, "p", {class: "score"});
    game.seats.forEach((seat, at) => addArmy(chances, seat).after(`${Math.round(node.anchor.shares[at] / 10)}%  `));
  }
  addVerdict(note, node.anchor, addButton);
  addOwnNotes(note, node.anchor, addButton);
  const top = note.querySelector('[aria-current="true"]')?.offsetTop ?? scroll;
  note.scrollTop = Math.max(Math.min(scroll, top), top + 32 - note.clientHeight);
}

const showStep = step => show(game.moves[Math.min(Math.round(step), game.moves.length) - 1] ?? game);

function openGame(at) {
  game = games[at];
  if (!game.moves) linkGame(game);
  $("choice").selectedIndex = at;
  document.title = $("title").textContent = game.title;
  $("tags").textContent = game.facts.join("  ·  ");
  fillTable($("summary"), game.sides);
  const list = $("moves");
  list.replaceChildren();
  list.style.setProperty("--seats", game.seats.length);
  list.className = game.seats.length > 3 ? "crowded" : "";
  $("graph").setAttribute("aria-label", words[game.shape + "Graph"]);
  $("credit").textContent = [words.credit, words[game.shape + "Figures"], words.key].join(" ");
  if (isOnStar()) {
    add(list, "span", {class: "head"});
    for (const seat of game.seats) addArmy(add(list, "span", {class: "head"}), seat);
  }
  for (const node of game.moves) {
    if (node === game.next || opensRound(node)) add(list, "span", {class: "number"}, roundOf(node) + ".");
    node.button = add(list, "button");
    node.button.style.gridColumn = seatOf(node) + 2;
    add(node.button, "span", {class: node.mark ?? ""}, textOf(node) + (node.comment || node.variations ? " *" : ""));
    add(node.button, "span", {class: "score"}, node.score ?? "");
    node.button.onclick = () => show(node);
  }
}

function nextMarked() {
  const marked = game.moves.filter(node => node.mark);
  return marked.find(node => node.ply > current.anchor.ply) ?? marked[0] ?? current;
}

const actions = {
  first: () => show(game),
  // From the start of a side line, back to the move that it comments on.
  back: () => show(current !== current.anchor && current.parent === current.parent.anchor ? current.anchor
                                                                                          : current.parent ?? current),
  next: () => show(current.next ?? current),
  last: () => showStep(Infinity),
  fault: () => show(nextMarked()),
  flip: () => { flipped = !flipped; show(current); },
  print: () => window.print(),
};
for (const [id, action] of Object.entries(actions)) Object.assign($(id), {textContent: words[id], onclick: action});
for (const id of ["board", "choice"]) $(id).setAttribute("aria-label", words[id]);
$("players").textContent = words.players;

$("graph").onclick = event => {
  const {left, width} = $("graph").getBoundingClientRect();
  showStep((event.clientX - left) / width * game.moves.length);
};
document.onkeydown = event => {
  const id = {ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", m: "fault", f: "flip"}[event.key];
  if (!id || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  actions[id]();
};
window.onbeforeprint = drawSheet;
matchMedia("print").onchange = event => event.matches && drawSheet();

$("choice").hidden = $("roster").hidden = games.length === 1;
games.forEach(({title}, at) => add($("choice"), "option", {}, `${at + 1}. ${title}`));
$("choice").onchange = () => { location.hash = `${$("choice").selectedIndex + 1}/0`; };
fillTable($("standings"), players);
// #27 is after move 27, and #3/27 the same in the third game.
(window.onhashchange = () => {
  const [step, number = 1] = location.hash.slice(1).split("/").map(Number).reverse();
  openGame(games[number - 1] ? number - 1 : 0);
  showStep(step);
})();
