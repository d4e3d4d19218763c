// The list of games, its filters, links to games, and the keyboard.
const games = JSON.parse(byId("data").textContent);
// Rows are made as they scroll into view, so a long match opens as fast as a short one.
const ROWS_AT_A_TIME = 60;
const list = { matching: [], from: 0, to: 0, current: 0 };

function rowFor(index) {
  const game = games[index];
  const row = element("button");
  row.append(element("small", "", game.label));
  COLORS.forEach((color, side) => {
    const weight = side === game.winner ? "b" : "span";
    const score = !game.forfeit ? element(weight, "", game.discs[side])
      : element("span", "bad", side === game.winner ? "" : "forfeit");
    row.append(element("i", `disc ${color}`), element(weight, "name", game.names[side]), score);
  });
  row.value = index;
  row.ariaCurrent = index === list.current;
  row.onclick = () => {
    openGame(index);
    byId("replay").scrollIntoView({ block: "nearest" });
  };
  return row;
}

function growDown() {
  const more = list.matching.slice(list.to, list.to + ROWS_AT_A_TIME);
  list.to += more.length;
  byId("list").append(...more.map(rowFor));
}

function growUp() {
  const pane = byId("list"), below = pane.scrollHeight - pane.scrollTop;
  const more = list.matching.slice(Math.max(0, list.from - ROWS_AT_A_TIME), list.from);
  list.from -= more.length;
  pane.prepend(...more.map(rowFor));
  pane.scrollTop = pane.scrollHeight - below;
}

function listAround(place) {
  list.from = list.to = Math.max(0, place - ROWS_AT_A_TIME / 2);
  byId("list").replaceChildren();
  growDown();
}

function openGame(index) {
  list.current = index;
  replay.open(games[index], Infinity);
  const pane = byId("list"), place = list.matching.indexOf(index);
  if (place < list.from || place >= list.to) listAround(place);
  for (const row of pane.children) row.ariaCurrent = Number(row.value) === index;
  const row = pane.children[place - list.from];
  if (!row) return;
  const lowest = row.offsetTop + row.offsetHeight - pane.clientHeight;
  pane.scrollTop = Math.max(lowest, Math.min(pane.scrollTop, row.offsetTop));
}

function filter(player, opponent, onlyForfeits) {
  byId("player").value = player;
  byId("opponent").value = opponent;
  byId("forfeits").checked = onlyForfeits;
  const fits = (name, wanted) => !wanted || name === wanted;
  list.matching = [...games.keys()].filter(index => {
    const { names, forfeit } = games[index];
    const isSeated = [0, 1].some(side => fits(names[side], player) && fits(names[1 - side], opponent));
    return isSeated && (forfeit || !onlyForfeits);
  });
  byId("count").textContent = `${list.matching.length} of ${games.length}`;
  listAround(0);
  if (list.matching.length) openGame(list.matching[0]);
}

function stepGame(step) {
  const index = list.matching[list.matching.indexOf(list.current) + step];
  if (index !== undefined) openGame(index);
}

function followAddress() {
  const index = games.findIndex((game, index) => location.hash === `#game-${game.number ?? index + 1}`);
  if (index < 0) return;
  filter("", "", false);
  openGame(index);
  byId("games").scrollIntoView();
}

for (const name of [...new Set(games.flatMap(game => game.names))].sort()) {
  for (const id of ["player", "opponent"]) byId(id).add(new Option(name, name));
}
document.querySelector(".filters").onchange = () =>
  filter(byId("player").value, byId("opponent").value, byId("forfeits").checked);
byId("list").onscroll = ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight) growDown();
  if (list.from && target.scrollTop < target.clientHeight) growUp();
};
addEventListener("hashchange", followAddress);
addEventListener("click", event => {
  const link = event.target.closest("a");
  if (link?.dataset.player) filter(link.dataset.player, link.dataset.opponent ?? "", "forfeits" in link.dataset);
  else if (link?.hash === location.hash) followAddress();
});

const KEYS = {
  arrowleft: () => byId("back").click(),
  arrowright: () => byId("forward").click(),
  home: () => byId("first").click(),
  end: () => byId("last").click(),
  " ": () => byId("play").click(),
  p: () => stepGame(-1),
  n: () => stepGame(1),
};
addEventListener("keydown", event => {
  const action = KEYS[event.key.toLowerCase()];
  const isInField = event.target.closest?.("select, input");
  if (!action || isInField || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
  byId("board").scrollIntoView({ block: "nearest" });
});

filter("", "", false);
followAddress();
