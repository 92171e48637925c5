// The review page on the screen.

const {games, players} = data;
let shownAnchor;

const stepOf = node => node.anchor.ply - game.ply;
const nodeAtStep = (root, step) => root.moves[Math.min(Math.round(step), root.moves.length) - 1] ?? root;

function drawGraph() {
  const graph = $("graph"), x = at => 1000 * at / game.moves.length, y = share => 238 - .226 * share;
  const judged = [game, ...game.moves].filter(node => node.shares);
  const stroke = (d, colour, width, attributes = {}) => add(graph, "path", {
    d, stroke: colour, "stroke-width": width, fill: "none", "vector-effect": "non-scaling-stroke", ...attributes});
  const curve = seat => judged.map(({shares}, at) => `${x(at)} ${y(shares[seat])}`).join("L") || "0 125";
  graph.replaceChildren();
  add(graph, "rect", {width: 1000, height: 250, fill: isOnStar() ? "var(--chart)" : "var(--behind)"});
  if (isOnStar()) {
    // The outline shows the light armies' curves, as the light ground does the dark ones'.
    game.seats.forEach(({word}, seat) => {
      stroke("M" + curve(seat), "#38342f", 3.5);
      stroke("M" + curve(seat), "var(--army)", 2.5, {class: "curve army" + word});
    });
  } else {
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

function fillTable(table, rows) {
  table.replaceChildren();
  rows.forEach((cells, at) => {
    const row = add(table, "tr");
    for (const text of cells) add(add(row, at ? "td" : "th"), "span", {}, text);
  });
}

function fillMoveList(list) {
  list.replaceChildren();
  list.scrollTop = 0;
  list.style.setProperty("--seats", game.seats.length);
  list.classList.toggle("crowded", game.seats.length > 3);
  if (isOnStar()) {
    add(list, "span", {class: "head"});
    for (const seat of game.seats) addArmy(add(list, "span", {class: "head"}), seat);
  }
  for (const node of game.moves) {
    if (node === game.next || opensRound(node)) add(list, "span", {class: "soft number"}, roundOf(node) + ".");
    const button = addMoveButton(list, node, "");
    button.style.gridColumn = seatOf(node) + 2;
    add(button, "span", {class: node.mark ?? ""}, textOf(node) + (node.comment || node.variations ? " *" : ""));
    add(button, "span", {class: "soft score"}, node.score ?? "");
  }
}

function openGame(root) {
  game = root;
  $("choice").selectedIndex = games.indexOf(game);
  document.title = $("title").textContent = game.title;
  $("tags").textContent = game.facts.join("  ·  ");
  $("graph").setAttribute("aria-label", words[game.shape + "Graph"]);
  $("credit").textContent = [words.credit, words[game.shape + "Figures"], words.key].join(" ");
  fillTable($("summary"), game.sides);
  fillMoveList($("moves"));
}

// It stays as it is, folds and all, while its lines are played through.
function drawNote(anchor) {
  const note = $("note");
  note.replaceChildren();
  note.scrollTop = 0;
  addVerdict(note, anchor, onScreen);
  if (isOnStar() && anchor.shares) {
    const chances = add(note, "p", {class: "soft"});
    game.seats.forEach((seat, at) => addArmy(chances, seat).after(`${Math.round(anchor.shares[at] / 10)}%  `));
  }
  addOwnNotes(note, anchor, onScreen);
}

function draw(node) {
  const {anchor} = node, isAside = node !== anchor;
  if (rootOf(node) !== game) openGame(rootOf(node));
  drawBoard($("board"), game, node, {
    lastMove: isAside ? "#13823b" : "#2b6cb0", arrows: {solid: node.better?.[0], broken: node.reply?.[0]}});
  drawGraph();
  shownAnchor?.button?.classList.remove("anchor");
  anchor.button?.classList.toggle("anchor", isAside);
  $("place").classList.toggle("aside", isAside);
  $("leave").hidden = !isAside;
  $("heading").replaceChildren();
  if (isAside) add($("heading"), "strong", {}, fill(words[node.kind], labelOf(anchor)));
  else addHeading($("heading"), node);
  if (anchor !== shownAnchor) drawNote(shownAnchor = anchor);
}

// 27 is after the first seat's move 27, and 27b after the second's. 27b.4 is the fourth move among its remarks, and
// 3/27b is in the third game.
function addressOf(node) {
  const {anchor} = node, seat = anchor.move ? seatOf(anchor) : 0;
  return (games.length > 1 ? games.indexOf(rootOf(node)) + 1 + "/" : "") + (anchor.move ? roundOf(anchor) : 0) +
         (seat ? "abcdef"[seat] : "") + (node === anchor ? "" : "." + (anchor.asides.indexOf(node) + 1));
}

function nodeAt(address) {
  const [, number = 1, round = 0, seat = "a", aside] = address.match(/^(?:(\d+)\/)?(\d+)([a-f])?(?:\.(\d+))?$/) ?? [];
  const root = games[number - 1] ?? games[0];
  if (!root.moves) linkGame(root);
  const anchor = nodeAtStep(root, (round - 1) * root.seats.length + "abcdef".indexOf(seat) + 1 - root.ply);
  return anchor.asides[aside - 1] ?? anchor;
}

// The next in that direction, and after the last the first again.
function findMarked(direction, isWanted) {
  const marked = game.moves.filter(isWanted);
  if (direction < 0) marked.reverse();
  return marked.find(node => direction * (node.ply - current.anchor.ply) > 0) ?? marked[0];
}

const {first, back, next, last, flip} = commonControls;
const controls = {
  first,
  // From the start of a side line, back to the move that it comments on.
  back: {...back, target: () => current.kind && !current.parent.kind ? current.anchor : current.parent},
  next,
  last,
  previousFault: {label: "◁?", key: "P", target: () => findMarked(-1, node => node.mark)},
  fault: {label: "?▷", key: "M", target: () => findMarked(1, node => node.mark)},
  blunder: {label: "??▷", key: "B", target: () => findMarked(1, node => node.mark === "Blunder")},
  flip,
  leave: {key: "Escape", target: () => current.anchor},
  print: {action: () => window.print()},
};

for (const id of ["players", "leave", "print"]) $(id).textContent = words[id];
addKey($("key"), {solid: words.better, broken: words.answer});
fillTable($("standings"), players);
games.forEach(({title}, at) => add($("choice"), "option", {}, `${at + 1}. ${title}`));
$("choice").setAttribute("aria-label", words.choice);
$("choice").hidden = $("roster").hidden = games.length === 1;
$("choice").onchange = () => jumpTo(nodeAt(`${$("choice").selectedIndex + 1}/0`));
$("graph").onclick = event => {
  const {left, width} = $("graph").getBoundingClientRect();
  jumpTo(nodeAtStep(game, (event.clientX - left) / width * game.moves.length));
};
window.onbeforeprint = drawSheet;
matchMedia("print").onchange = event => event.matches && drawSheet();
startViewer({draw, addressOf, nodeAt, buttonsOf: node => [node.anchor.button, node.button], controls});
