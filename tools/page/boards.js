// The boards. viewer.js and the page's own code follow this in one script.
"use strict";
const $ = id => document.getElementById(id);
const data = JSON.parse($("data").textContent), {words} = data;
const glyphs = Object.fromEntries([..."KABNRCPkabnrcp"].map((letter, at) => [letter, words.glyphs[at]]));
let flipped = false;

function add(parent, name, attributes = {}, text = "", namespace = parent.namespaceURI) {
  const element = parent.appendChild(document.createElementNS(namespace, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

const addSvg = (parent, attributes) => add(parent, "svg", attributes, "", $("board").namespaceURI);
const fill = (pattern, value) => pattern.replace("@", () => value);

// Each shape of board has its `box`, the `points` in the order of a FEN, the `size` of one, and how it is drawn.
const grid = {
  box: "-80 -80 960 1060",
  size: 98,
  points: [..."9876543210"].flatMap(rank => [..."abcdefghi"].map(file => file + rank)),
  marks: fen => fen.replace(/\d/g, count => ".".repeat(count)),
  place(square) {
    const file = square.charCodeAt(0) - 97, rank = Number(square[1]);
    return flipped ? [800 - 100 * file, 100 * rank] : [100 * file, 900 - 100 * rank];
  },
  drawGround(board) {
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
      label(grid.place(letter + 0)[0], flipped ? -62 : 962, 28, `${"九八七六五四三二一"[file]} ${letter}`);
      label(grid.place(letter + 0)[0], flipped ? 962 : -62, 28, file + 1);
    }
    for (let rank = 0; rank < 10; ++rank) label(-63, grid.place("a" + rank)[1], 28, rank);
  },
  drawPiece(piece, letter, x, y) {
    piece.setAttribute("class", letter < "a" ? "red" : "black");
    add(piece, "circle", {cx: x, cy: y, r: 42, "stroke-width": 3.5});
    add(piece, "text", {x, y: y - 2, "font-size": 52, "font-weight": "bold"}, glyphs[letter]);
  },
};

const star = {
  box: "-540 -570 1080 1140",
  size: 78,
  points: words.cells.match(/../g),
  marks: fen => fen,
  place(cell) {
    const [row, column] = [...cell].map(digit => parseInt(digit, 17)), sign = flipped ? -1 : 1;
    return [sign * 37 * (2 * column - row - 8), sign * 64 * (row - 8)];
  },
  drawGround(board) {
    add(board, "rect", {class: "wood", x: -540, y: -570, width: 1080, height: 1140, rx: 14});
    const places = star.points.map(star.place);
    const spokes = places.flatMap(([x, y], at) => places.slice(0, at)
      .filter(([toX, toY]) => Math.hypot(toX - x, toY - y) < 80).map(to => `M${x} ${y}L${to.join(" ")}`));
    add(board, "path", {class: "grid", d: spokes.join("")});
    places.forEach(([x, y], at) => {
      add(board, "circle", {class: "wood hole", cx: x, cy: y, r: 22});
      add(board, "text", {class: "label", x, y, "font-size": 25}, star.points[at]);
    });
  },
  drawPiece(piece, army, x, y) {
    piece.setAttribute("class", "man army" + army);
    add(piece, "circle", {cx: x, cy: y, r: 29, "stroke-width": 3.5});
    add(piece, "text", {x, y, "font-size": 36, "font-weight": "bold"}, army);
  },
};

// The points that a move's piece stands on, in order.
const routeOf = node => !node?.move || node.move === "pass" || node.move === "resign" ? [] : (node.route ?? node.move).match(/../g);

function piecesAt(shape, fen, node) {
  const routes = [];
  for (; node.parent && !node.board; node = node.parent) routes.push(routeOf(node));
  const marks = shape.marks((node.board ?? fen).split(" ")[0]).replaceAll("/", "");
  const pieces = new Map(shape.points.map((point, at) => [point, marks[at]]).filter(([, mark]) => mark !== "."));
  for (const route of routes.reverse().filter(route => route.length)) {
    pieces.set(route.at(-1), pieces.get(route[0]));
    pieces.delete(route[0]);
  }
  return pieces;
}

// `style` is "solid" or "broken".
function drawArrow(svg, places, style, unit = 1) {
  const along = ([x, y], [toX, toY], distance, aside = 0) => {
    const scale = unit / Math.hypot(toX - x, toY - y), dx = (toX - x) * scale, dy = (toY - y) * scale;
    return [x + dx * distance - dy * aside, y + dy * distance + dx * aside];
  };
  const fromEnd = (...place) => along(places.at(-1), places.at(-2), ...place);
  const shaft = [fromEnd(48), ...places.slice(1, -1).reverse(), along(places[0], places[1], 28)];
  const arrow = add(svg, "g", {class: "arrow " + style});
  add(arrow, "path", {class: "shaft", d: "M" + shaft.join("L"), "stroke-width": 15 * unit});
  add(arrow, "path", {class: "head", d: `M${fromEnd(48, 24)}L${fromEnd(12)}L${fromEnd(48, -24)}Z`});
}

// The position after that node, with its move in the colour `lastMove`, and an arrow of each style for another node.
function drawBoard(board, game, node, {lastMove, arrows = {}}) {
  const shape = {grid, star}[game.shape], {size} = shape;
  board.replaceChildren();
  board.setAttribute("viewBox", shape.box);
  shape.drawGround(board);
  if (lastMove) routeOf(node).map(shape.place).forEach(([x, y], at, route) => {
    const side = at === 0 || at === route.length - 1 ? size : size * .6, rx = shape === grid ? 14 : side;
    add(board, "rect", {x: x - side / 2, y: y - side / 2, width: side, height: side, rx, fill: lastMove, opacity: .35});
  });
  const pieces = piecesAt(shape, game.fen, node);
  for (const [point, mark] of pieces) {
    shape.drawPiece(add(board, "g", {"data-square": point, "data-piece": mark}), mark, ...shape.place(point));
  }
  for (const [style, other] of Object.entries(arrows)) {
    const route = routeOf(other), [from] = route;
    if (!from) continue;
    // Another move by the piece that has just moved starts from its shadow.
    if (!pieces.has(from)) {
      const mark = piecesAt(shape, game.fen, other.parent).get(from);
      shape.drawPiece(add(add(board, "g", {class: "ghost"}), "g"), mark, ...shape.place(from));
    }
    drawArrow(board, route.map(shape.place), style, size / 98);
  }
}
