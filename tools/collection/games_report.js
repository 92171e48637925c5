// The page of an opening report. Each colour is the node of the start position, and a node has `children`.

const {colours} = data;
let colour;

function linkTree(parent) {
  parent.next = parent.children[0];
  for (const node of parent.children) linkTree(Object.assign(node, {parent, ply: parent.ply + 1}));
}

// A listed line may reach a position by moves that the tree lacks. Those have no `tally`, and no row.
function reach(root, {moves, text}) {
  return moves.reduce((parent, move, at) => {
    const known = parent.children.find(node => node.move === move);
    if (!known) parent.children.push({move, text: text[at], children: [], parent, ply: at + 1});
    parent.next ??= parent.children[0];
    return known ?? parent.children.at(-1);
  }, root);
}

const lineTo = node => node.parent ? [...lineTo(node.parent), node] : [];
const playedAfter = node => node.children.filter(child => child.tally);
const isOwn = node => colours[(node.ply + 1) % 2] === rootOf(node);
const labelOf = (node, isFirst) =>
  (node.ply % 2 ? `${(node.ply + 1) / 2}. ` : isFirst ? `${node.ply / 2}... ` : "") + node.text;
const lineText = node => lineTo(node).map(step => labelOf(step)).join(" ");

function tallyOf(node) {
  const [games, wins, draws, losses, latest, date] = node.tally.split(" "), decided = +wins + +draws + +losses;
  const score = decided ? `  ${Math.round((100 * wins + 50 * draws) / decided)}%` : "";
  return {games, latest, text: `${games}  +${wins} =${draws} -${losses}${score}  ${date}`};
}

// A row has the moves that all its games share. The rows below it are made when it is first unfolded.
function addRow(parent, first) {
  const run = [first], {games, text} = tallyOf(first);
  for (let next; (next = playedAfter(run.at(-1))[0]) && tallyOf(next).games === games; ) run.push(next);
  const last = run.at(-1), fold = playedAfter(last).length ? add(parent, "details") : null;
  const row = add(fold ?? parent, fold ? "summary" : "div", {class: "row"}), moves = add(row, "span", {class: "moves"});
  for (const node of run) addMoveButton(moves, node, labelOf(node, node === first)).classList.toggle("own", isOwn(node));
  add(moves, "small", {class: "soft"}, run.findLast(node => node.opening)?.opening);
  add(row, "span", {class: "soft tally"}, text.replaceAll("  ", " · "));
  if (!fold) return;
  last.branch = add(fold, "div", {class: "branch"});
  fold.ontoggle = () => addRows(last);
}

function addRows(node) {
  if (node.branch && !node.branch.firstChild) for (const child of playedAfter(node)) addRow(node.branch, child);
}

function addSection(title, isOpen) {
  const section = Object.assign(add($("lists"), "details", {class: "section"}), {open: isOpen});
  add(section, "summary", {}, title);
  return section;
}

function openColour(root) {
  colour = root;
  // The reader sits opposite the player.
  flipped = root === colours[0];
  for (const {tab} of colours) tab.setAttribute("aria-pressed", tab === root.tab);
  $("lists").replaceChildren();
  for (const {title, entries} of root.sections) {
    const section = addSection(`${title} (${entries.length})`, false);
    if (!entries.length) add(section, "p", {class: "soft"}, words.none);
    for (const {node, remark} of entries) {
      const entry = add(section, "div", {class: "entry"});
      add(entry, "button", {}, lineText(node)).onclick = () => pick(node);
      add(entry, "p", {class: "soft"}, remark);
    }
  }
  const named = addSection(`${words.named} (${root.named.length})`, false);
  for (const {name, remark} of root.named) add(add(named, "div", {class: "entry"}, name), "p", {class: "soft"}, remark);
  root.branch = add(addSection(words.tree, true), "div");
  addRows(root);
}

function draw(node) {
  if (rootOf(node) !== colour) openColour(rootOf(node));
  for (const step of lineTo(node)) addRows(step.parent);
  drawBoard($("board"), colour, node, {lastMove: "#2b6cb0"});
  $("place").textContent = node.parent ? lineText(node) + "  " : colour.summary;
  if (node.tally) add($("place"), "span", {class: "soft"}, fill(words.latest, tallyOf(node).latest));
}

// red/h2e2-h9g7 is after those moves, among the player's games as Red.
const addressOf = node => `${rootOf(node).word}/${lineTo(node).map(({move}) => move).join("-")}`;

function nodeAt(address) {
  const [word, moves = ""] = address.split("/");
  const root = colours.find(other => other.word === word) ?? colours.find(other => other.next) ?? colours[0];
  return moves.split("-").reduce((node, move) => node.children.find(child => child.move === move) ?? node, root);
}

function siblingOf(node, direction) {
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) + direction];
}

for (const root of colours) {
  linkTree(Object.assign(root, {ply: 0, shape: "grid"}));
  for (const entry of root.sections.flatMap(({entries}) => entries)) entry.node = reach(root, entry);
  root.tab = Object.assign(add($("colours"), "button", {}, root.title), {onclick: () => jumpTo(root)});
}
document.title = $("title").textContent = data.title;
$("tags").textContent = data.spellings;
$("credit").textContent = words.credit;
const controls = {
  ...commonControls,
  above: {label: "△", key: "ArrowUp", isStep: true, target: () => siblingOf(current, -1)},
  below: {label: "▽", key: "ArrowDown", isStep: true, target: () => siblingOf(current, 1)},
};
startViewer({draw, addressOf, nodeAt, buttonsOf: node => [node.button], controls});
