"use strict";
const $ = id => document.getElementById(id);
const {words, players, games} = JSON.parse($("data").textContent);
const glyphs = Object.fromEntries([..."KABNRCPkabnrcp"].map((letter, at) => [letter, words.glyphs[at]]));
// Every move is a node with a `parent`, a `next` and a `ply`. Its `anchor` is the move of the game that it comments on,
// and a game is the node of its own start position. `current` is on the board.
let game, current, flipped = false;

function add(parent, name, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

function link(line, parent, anchor) {
  line.forEach((node, at) => Object.assign(node, {
    parent: line[at - 1] ?? parent, next: line[at + 1], ply: parent.ply + 1 + at, anchor: anchor ?? node}));
}

function linkGame(root) {
  const [, side, , , , number] = root.fen.split(" ");
  Object.assign(root, {ply: 2 * (number - 1) + (side === "b"), moves: root.lines[0], next: root.lines[0][0], anchor: root});
  link(root.moves, root);
  // A line comes after the one that it leaves.
  for (const node of root.lines.flat()) {
    for (const at of node.variations ?? []) link(root.lines[at], node.parent, node.anchor);
    link(node.better ?? [], node.parent, node);
    link(node.reply ?? [], node, node);
  }
}

const stepOf = node => node.anchor.ply - game.ply;
const isReds = node => node.ply % 2 === 1;
const roundOf = node => (node.ply + 1) >> 1;
const numberOf = node => roundOf(node) + (isReds(node) ? "." : "...");
const textOf = node => node.text + (node.sign ?? "");

// The board.

const ends = move => [move.slice(0, 2), move.slice(2)];
function place(square) {
  const file = square.charCodeAt(0) - 97, rank = Number(square[1]);
  return flipped ? [800 - 100 * file, 100 * rank] : [100 * file, 900 - 100 * rank];
}

function piecesAt(node) {
  const pieces = new Map(), line = [];
  game.fen.split(" ")[0].split("/").forEach((row, at) => {
    [...row.replace(/\d/g, count => ".".repeat(count))].forEach((letter, file) => {
      if (letter !== ".") pieces.set("abcdefghi"[file] + (9 - at), letter);
    });
  });
  for (; node.parent; node = node.parent) line.push(ends(node.move));
  for (const [from, to] of line.reverse()) {
    pieces.set(to, pieces.get(from));
    pieces.delete(from);
  }
  return pieces;
}

function drawGrid(board) {
  add(board, "rect", {class: "wood", x: -80, y: -80, width: 960, height: 1060, rx: 14});
  let d = "M0 0V900M800 0V900M300 0L500 200M500 0L300 200M300 700L500 900M500 700L300 900";
  for (let y = 0; y <= 900; y += 100) d += `M0 ${y}H800`;
  for (let x = 100; x < 800; x += 100) d += `M${x} 0V400M${x} 500V900`;
  add(board, "path", {class: "grid", d});
  const label = (x, y, size, text) => add(board, "text", {class: "label", x, y, "font-size": size}, text);
  label(200, 450, 52, "楚　河");
  label(600, 450, 52, words.border);
  for (let file = 0; file < 9; ++file) {
    const letter = "abcdefghi"[file];
    label(place(letter + 0)[0], flipped ? -62 : 962, 28, `${"九八七六五四三二一"[file]} ${letter}`);
    label(place(letter + 0)[0], flipped ? 962 : -62, 28, file + 1);
  }
  for (let rank = 0; rank < 10; ++rank) label(-63, place("a" + rank)[1], 28, rank);
}

function drawArrow(board, node, colour, dashes = "none") {
  if (!node) return;
  const [[x, y], [toX, toY]] = ends(node.move).map(place);
  const length = Math.hypot(toX - x, toY - y), angle = Math.atan2(toY - y, toX - x) * 180 / Math.PI;
  const arrow = add(board, "g", {opacity: .8, transform: `translate(${x} ${y}) rotate(${angle})`});
  add(arrow, "path", {d: `M${length - 48} 0H28`, stroke: colour, "stroke-width": 15, "stroke-dasharray": dashes});
  add(arrow, "path", {d: `M${length - 48} -24L${length - 12} 0L${length - 48} 24Z`, fill: colour});
}

function drawBoard(board, node) {
  board.replaceChildren();
  drawGrid(board);
  for (const [x, y] of node.move ? ends(node.move).map(place) : []) {
    const fill = node === node.anchor ? "#2b6cb0" : "#13823b";
    add(board, "rect", {x: x - 49, y: y - 49, width: 98, height: 98, rx: 14, fill, opacity: .35});
  }
  for (const [square, letter] of piecesAt(node)) {
    const [x, y] = place(square);
    const piece = add(board, "g", {class: letter < "a" ? "red" : "black", "data-square": square, "data-piece": letter});
    add(piece, "circle", {cx: x, cy: y, r: 42, "stroke-width": 3.5});
    add(piece, "text", {x, y: y - 2, "font-size": 52, "font-weight": "bold"}, glyphs[letter]);
  }
  drawArrow(board, node.better?.[0], "#13823b");
  drawArrow(board, node.reply?.[0], "#c21f1f", "18 10");
}

function drawGraph() {
  const graph = $("graph"), x = at => 1000 * at / game.moves.length, y = share => 238 - .226 * share;
  const shares = [game, ...game.moves].filter(node => "share" in node).map(node => node.share);
  const stroke = (d, colour, width, attributes = {}) => add(graph, "path", {
    d, stroke: colour, "stroke-width": width, fill: "none", "vector-effect": "non-scaling-stroke", ...attributes});
  const curve = shares.map((share, at) => `${x(at)} ${y(share)}`).join("L");
  graph.replaceChildren();
  add(graph, "rect", {width: 1000, height: 250, fill: "var(--behind)"});
  add(graph, "path", {d: `M0 250L${curve}V250Z`, fill: "var(--ahead)"});
  stroke("M" + curve, "var(--grid)", 1);
  stroke("M0 125H1000", "#8a8378", 1);
  stroke(`M${x(stepOf(current))} 0V250`, "#3f8fdc", 2, {class: "cursor"});
  game.moves.forEach(({mark, share}, at) => {
    if (!mark) return;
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
    write(parent, node, (isBroken || isReds(node) ? numberOf(node) + " " : "") + textOf(node));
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

function addHeading(parent, node) {
  const heading = add(parent, "p");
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
    drawBoard(figure.appendChild($("board").cloneNode()), node);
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
      const number = !run || isReds(node) ? numberOf(node) + " " : "";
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
  drawBoard($("board"), node);
  drawGraph();
  note.replaceChildren();
  addHeading(note, node.anchor);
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
  for (const node of game.moves) {
    if (node === game.next || isReds(node)) add(list, "span", {class: "number"}, roundOf(node) + ".");
    if (node === game.next && !isReds(node)) add(list, "span");
    node.button = add(list, "button");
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
for (const id of ["board", "graph", "choice"]) $(id).setAttribute("aria-label", words[id]);
for (const id of ["players", "credit"]) $(id).textContent = words[id];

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
