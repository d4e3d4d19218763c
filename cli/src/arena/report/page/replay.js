// The replay of one game. Text from a game reaches the page only through `textContent`.
const byId = id => document.getElementById(id);
const COLORS = ["black", "white"];
const START = "-".repeat(27) + "OX------XO" + "-".repeat(27);
const GRAPH = { width: 320, height: 130 };
const AUTOPLAY_MILLISECONDS = 600;

function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function shape(tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

const signed = discs => (discs > 0 ? "+" : "") + discs.toFixed(1);

// `cells` holds 0 for Black, 1 for White and -1 for an empty square.
function afterMove(cells, square, side) {
  const next = [...cells];
  next[square] = side;
  for (const down of [-1, 0, 1]) {
    for (const across of [-1, 0, 1]) {
      const streak = [];
      let row = (square >> 3) + down, column = (square & 7) + across;
      const here = () => ((row | column) & ~7 ? -1 : cells[8 * row + column]);
      for (; here() === 1 - side; row += down, column += across) streak.push(8 * row + column);
      if (here() === side) for (const flipped of streak) next[flipped] = side;
    }
  }
  return next;
}

// The start, then a frame for each move.
function framesOf(game) {
  const frames = [{ cells: [...(game.start ?? START).slice(0, 64)].map(c => "XO".indexOf(c)) }];
  for (const written of game.moves.match(/../g) ?? []) {
    const name = written.toLowerCase();
    const side = Number(name === written);
    const square = 8 * (name[1] - 1) + "abcdefgh".indexOf(name[0]);
    frames.push({ name, side, square, cells: afterMove(frames.at(-1).cells, square, side) });
  }
  for (const frame of frames) {
    frame.discs = [0, 1].map(side => frame.cells.filter(cell => cell === side).length);
  }
  return frames;
}

const squares = [];
byId("board").append(...[..." abcdefgh"].map(letter => element("span", "", letter)));
for (let row = 1; row <= 8; row++) {
  squares.push(...Array.from({ length: 8 }, () => element("div")));
  byId("board").append(element("span", "", row), ...squares.slice(-8));
}

const replay = {
  game: null,
  frames: [],
  ply: 0,
  timer: 0,

  open(game, ply) {
    this.pause();
    this.game = game;
    this.frames = framesOf(game);
    byId("label").textContent = game.label;
    byId("result").textContent = game.result;
    byId("result").className = game.forfeit ? "bad" : "";
    COLORS.forEach((color, side) => {
      byId(color).querySelector("b").textContent = game.names[side];
      byId(color).querySelector("small").textContent = game.remarks[side];
    });
    byId("moves").replaceChildren(...this.frames.slice(1).map((frame, index) => {
      const button = element("button", index < game.opening ? "given" : "", frame.name);
      button.onclick = () => this.seek(index + 1);
      return button;
    }));
    this.drawGraph();
    this.show(ply);
  },

  x(ply) {
    return GRAPH.width * ply / Math.max(this.frames.length - 1, 1);
  },

  drawGraph() {
    const { evaluations } = this.game;
    const values = evaluations ?? this.frames.map(({ discs }) => discs[0] - discs[1]);
    const known = [...values.entries()].filter(([, value]) => value !== null);
    const range = Math.max(8, 8 * Math.ceil(Math.max(...known.map(([, v]) => Math.abs(v))) / 8));
    const middle = GRAPH.height / 2;
    const points = known.map(([ply, value]) => `${this.x(ply)},${middle * (1 - 0.94 * value / range)}`);
    const foot = point => `${this.x(point?.[0] ?? 0)},${middle}`;
    const outline = [foot(known[0]), ...points, foot(known.at(-1))].join(" ");
    // One outline, shown through two windows: black above the axis and white below it.
    const halves = COLORS.map((color, side) => {
      const y = side * middle, viewBox = `0 ${y} ${GRAPH.width} ${middle}`;
      const half = shape("svg", { y, width: GRAPH.width, height: middle, viewBox });
      half.append(shape("polygon", { class: color, points: outline }));
      return half;
    });
    byId("graph-title").textContent = evaluations ? "Evaluation, in discs" : "Lead in discs";
    byId("graph").replaceChildren(
      shape("line", { class: "axis", x2: GRAPH.width, y1: middle, y2: middle }),
      ...halves,
      shape("text", { x: 5, y: 12 }, `Black +${range}`),
      shape("text", { x: 5, y: GRAPH.height - 6 }, `White +${range}`),
      shape("line", { class: "cursor", y2: GRAPH.height }),
    );
  },

  caption() {
    const { game, frames, ply } = this;
    const { name, side } = frames[ply];
    const parts = [ply ? `Move ${ply}: ${game.names[side]} plays ${name}` : "Start"];
    if (ply && ply <= game.opening) parts[0] = `Move ${ply}: ${name}, from the opening`;
    if (ply > 1 && frames[ply - 1].side === side) parts.push(`${game.names[1 - side]} passed`);
    const value = game.evaluations?.[ply];
    if (typeof value === "number") parts.push(`${signed(value)} for Black`);
    if (game.notes?.[ply - 1]) parts.push(game.notes[ply - 1]);
    return parts.join(" · ");
  },

  show(ply) {
    this.ply = Math.max(0, Math.min(ply, this.frames.length - 1));
    const frame = this.frames[this.ply];
    squares.forEach((square, index) => {
      square.className = COLORS[frame.cells[index]] ?? "";
      square.classList.toggle("latest", index === frame.square);
    });
    COLORS.forEach((color, side) => {
      byId(color).querySelector("strong").textContent = frame.discs[side];
    });
    byId("board").ariaLabel = `Board: Black has ${frame.discs[0]} discs, White ${frame.discs[1]}`;
    byId("caption").textContent = this.caption();
    [...byId("moves").children].forEach((button, index) => {
      button.ariaCurrent = index + 1 === this.ply;
    });
    byId("graph").lastChild.setAttribute("transform", `translate(${this.x(this.ply)})`);
  },

  seek(ply) {
    this.pause();
    this.show(ply);
  },

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    byId("play").ariaPressed = false;
  },

  togglePlay() {
    if (this.timer) return this.pause();
    const isAtEnd = () => this.ply === this.frames.length - 1;
    if (isAtEnd()) this.show(0);
    byId("play").ariaPressed = true;
    this.timer = setInterval(() => {
      this.show(this.ply + 1);
      if (isAtEnd()) this.pause();
    }, AUTOPLAY_MILLISECONDS);
  },
};

byId("first").onclick = () => replay.seek(0);
byId("back").onclick = () => replay.seek(replay.ply - 1);
byId("play").onclick = () => replay.togglePlay();
byId("forward").onclick = () => replay.seek(replay.ply + 1);
byId("last").onclick = () => replay.seek(Infinity);
byId("graph").onpointerdown = byId("graph").onpointermove = event => {
  if (!event.buttons) return;
  const point = new DOMPoint(event.clientX, event.clientY);
  const { x } = point.matrixTransform(byId("graph").getScreenCTM().inverse());
  replay.seek(Math.round(x / GRAPH.width * (replay.frames.length - 1)));
};
