// A reviewed game's moves and remarks, for the screen and for paper. review.js follows.

// A game is the node of its own start position. A node's `anchor` is the move of the game that it comments on, and an
// anchor lists those nodes as its `asides`.
let game;

function link(line, parent, anchor, kind) {
  line.forEach((node, at) => {
    Object.assign(node, {parent: line[at - 1] ?? parent, next: line[at + 1], ply: parent.ply + 1 + at, kind});
    Object.assign(node, anchor ? {anchor} : {anchor: node, asides: []});
    anchor?.asides.push(node);
  });
}

function linkGame(root) {
  Object.assign(root, {moves: root.lines[0], next: root.lines[0][0], anchor: root, asides: []});
  link(root.moves, root);
  // A line comes after the one that it leaves.
  for (const node of root.lines.flat()) {
    for (const at of node.variations ?? []) link(root.lines[at], node.parent, node.anchor, "variationOf");
    link(node.better ?? [], node.parent, node, "betterThan");
    link(node.reply ?? [], node, node, "answerTo");
  }
  // With the lines that leave it.
  for (const line of [...root.lines].reverse()) {
    line.size = line.flatMap(node => node.variations ?? []).reduce((sum, at) => sum + root.lines[at].size, line.length);
  }
}

const isOnStar = () => game.shape === "star";
const seatOf = node => (node.ply - 1) % game.seats.length;
const opensRound = node => seatOf(node) === 0;
const roundOf = node => Math.ceil(node.ply / game.seats.length);
// Among more than two, only the army tells the moves of a round apart.
const numberOf = node => roundOf(node) + (game.seats.length > 2 ? "." + "①②③④⑤⑥"[game.seats[seatOf(node)].word - 1]
                                                                : opensRound(node) ? "." : "...");
// The record's own signs stand in brackets beside a mark of ours.
const textOf = ({text, sign, own}) => text + (sign ? sign + (own ? ` (${own.trim()})` : "") : own ?? "");
const labelOf = node => `${numberOf(node)} ${textOf(node)}`;

// How moves are added: as buttons in lines that fold, or as text.
const onScreen = {addMove: addMoveButton, longestUnfolded: 12};
const onPaper = {addMove: (parent, node, text) => add(parent, "span", {class: "move"}, text), longestUnfolded: Infinity};

function addLine(parent, line, medium) {
  let isBroken = true;
  for (const node of line) {
    if (node.preface) add(parent, "span", {class: "comment"}, node.preface + " ");
    medium.addMove(parent, node, isBroken || opensRound(node) ? labelOf(node) : textOf(node));
    parent.append(" ");
    if (node.comment) add(parent, "span", {class: "comment"}, node.comment + " ");
    for (const at of node.variations ?? []) addVariation(parent, game.lines[at], medium);
    isBroken = node.comment || node.variations;
  }
}

function addVariation(parent, line, medium, isOpen = false) {
  if (line.size > medium.longestUnfolded) {
    parent = Object.assign(add(parent, "details"), {open: isOpen});
    add(parent, "summary", {class: "soft"}, `${labelOf(line[0])} … ${fill(words.moveCount, line.size)}`);
  }
  addLine(add(parent, "div", {class: "branch variation"}), line, medium);
}

const addArmy = (parent, {word, title}) => add(parent, "span", {class: "army army" + word, title}, word);

function addHeading(heading, node) {
  if (!node.move) return add(heading, "strong", {}, words.start);
  if (isOnStar() && game.seats.length === 2) addArmy(heading, game.seats[seatOf(node)]);
  add(heading, "strong", {class: node.mark ?? ""}, `${labelOf(node)} ${words[node.mark] ?? ""}`);
  add(heading, "span", {class: "soft score"}, "  " + (node.score ?? words.unreviewed));
}

function addVerdict(parent, node, medium) {
  if (!node.mark) return;
  addLine(add(parent, "p", {class: "remark why"}, node.why + " "), node.reply, medium);
  addLine(add(parent, "p", {class: "remark better"}, node.advice + " "), node.better, medium);
}

function addOwnNotes(parent, node, medium) {
  for (const text of [node.preface, node.comment]) if (text) add(parent, "p", {class: "remark comment"}, text);
  if (!node.variations) return;
  const block = add(parent, "div", {class: "remark"}, words.variation);
  for (const at of node.variations) addVariation(block, game.lines[at], medium, node.variations.length === 1);
}

function addKey(parent, meanings) {
  for (const [style, meaning] of Object.entries(meanings)) {
    const entry = add(parent, "span");
    drawArrow(addSvg(entry, {viewBox: "25 -30 125 60"}), [[0, 0], [160, 0]], style);
    entry.append(meaning + " ");
  }
}

// The position before a marked move, where both that move and the better one start.
function addDiagram(sheet, node) {
  const figure = add(sheet, "figure"), board = addSvg(figure, {class: "board"});
  drawBoard(board, game, node.parent ?? node, {arrows: node.mark ? {broken: node, solid: node.better[0]} : {}});
  if (node.mark) addKey(add(figure, "p", {class: "key"}), {broken: words.played, solid: words.better});
  return figure;
}

// The whole game as a book sets it, with a diagram for each mistake and blunder.
function drawSheet() {
  const sheet = $("sheet");
  sheet.replaceChildren();
  if (!game.fen.startsWith("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR")) addDiagram(sheet, game);
  addOwnNotes(sheet, game, onPaper);
  let run = null;
  for (const node of game.moves) {
    if (node.mark) {
      const block = node.mark === "Inaccuracy" ? sheet : addDiagram(sheet, node);
      addHeading(add(block, "p"), node);
      addVerdict(block, node, onPaper);
    } else {
      const text = !run || opensRound(node) ? labelOf(node) : textOf(node);
      onPaper.addMove(run ??= add(sheet, "p", {class: "played"}), node, text);
      run.append(" ");
    }
    addOwnNotes(sheet, node, onPaper);
    if (sheet.lastChild !== run) run = null;
  }
}
