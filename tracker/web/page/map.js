// The map, as a drawing in which a cell is one unit wide.

import { svg } from "./dom.js";

const GROUNDS = { o: "open", b: "obstacle", c: "cloaking", r: "rough", v: "void" };
const FACINGS = { n: 0, e: 90, s: 180, w: 270 };
const MARGIN = 0.55; // for the names of the columns and rows
const LEAST_CELL = 34; // px, so that a finger can choose one
const RISE = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);

const GRIDS = {
  squares: {
    centre: ([x, y]) => [x + 0.5, y + 0.5],
    outline: ([x, y]) => `M${x} ${y}h1v1h-1z`,
    size: (columns, rows) => [columns, rows],
  },
  hexes: {
    centre: ([x, y]) => [x + 0.5 + (y % 2) / 2, y * RISE + RADIUS],
    outline(at) {
      const [x, y] = this.centre(at);
      const half = (RADIUS / 2).toFixed(3);
      const side = RADIUS.toFixed(3);
      return `M${x} ${(y - RADIUS).toFixed(3)}l.5 ${half}v${side}l-.5 ${half}l-.5 -${half}v-${side}z`;
    },
    size: (columns, rows) => [columns + 0.5, (rows - 1) * RISE + 2 * RADIUS],
  },
};

export const nameOf = (map, [x, y]) => map.columns[x] + map.rows[y];

export const cellsOf = (rows, wanted) =>
  rows.flatMap((row, y) => [...row].flatMap((letter, x) => (wanted(letter) ? [[x, y]] : [])));

const shape = (grid, cells, kind) =>
  cells.length > 0 && svg("path", { class: kind, d: cells.map((at) => grid.outline(at)).join("") });

const text = ([x, y], words, kind) => svg("text", { x, y, class: kind }, words);

function edge([x, y, side, kind, open]) {
  const [across, down] = side === "n" ? [1, 0] : [0, 1];
  const state = kind === "wall" ? "wall" : `door ${open ? "ajar" : ""}`;
  return svg("line", { x1: x, y1: y, x2: x + across, y2: y + down, class: state });
}

// Several in one cell stand in a ring.
function token(map, grid, each, unit, marks) {
  const together = map.tokens.filter((other) => `${other.at}` === `${each.at}`);
  const angle = (2 * Math.PI * together.indexOf(each)) / together.length;
  const [away, scale] = together.length > 1 ? [0.22, 0.62] : [0, 1];
  const [x, y] = grid.centre(each.at);
  const kinds = [`side${unit.side % 4}`, unit.fate && "fallen", !each.certain && "unsure", ...marks];
  return svg(
    "g",
    {
      class: `token ${kinds.filter(Boolean).join(" ")}`,
      "data-key": each.key,
      transform: `translate(${x - away * Math.cos(angle)} ${y - away * Math.sin(angle)}) scale(${scale})`,
    },
    svg("rect", { x: -0.35, y: -0.35, width: 0.7, height: 0.7, rx: unit.side ? 0.12 : 0.35 }),
    each.facing && svg("path", { d: "M-.14 -.36 0 -.52 .14 -.36z", transform: `rotate(${FACINGS[each.facing]})` }),
    text([0, 0], each.key.toUpperCase() + (each.certain ? "" : "?")),
  );
}

function description(map, byKey) {
  const where = ({ key, at, certain }) =>
    `${byKey.get(key).name} ${certain ? "at" : "last known at"} ${nameOf(map, at)}`;
  return `${map.columns.length} by ${map.rows.length} ${map.grid}. ${map.tokens.map(where).join(", ")}.`;
}

// `marksOf` gives a token's further classes, and `reach` the cells that may be chosen.
export function drawMap(map, byKey, { marksOf, reach, onCell, onToken, onKey }) {
  const grid = GRIDS[map.grid];
  const [width, height] = grid.size(map.columns.length, map.rows.length).map((n) => n + MARGIN + 0.1);
  const drawing = svg(
    "svg",
    {
      viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`,
      role: reach ? "application" : "img",
      "aria-label": description(map, byKey) + (reach ? " Arrow keys point, and Enter chooses." : ""),
      tabindex: 0,
      "data-name": "map",
      keydown: onKey,
      click(event) {
        const key = event.target.closest(".token")?.dataset.key;
        if (!(key && onToken(key))) onCell(cellUnder(map, drawing, event));
      },
    },
    Object.entries(GROUNDS).map(([letter, kind]) =>
      shape(grid, cellsOf(map.ground, (each) => each.toLowerCase() === letter), `ground ${kind}`),
    ),
    shape(grid, cellsOf(map.ground, (each) => each < "a"), "fog"),
    shape(grid, map.dangers, "danger"),
    reach && shape(grid, cellsOf(reach, (each) => each === "1"), "reach"),
    svg("path", { class: "trace" }),
    map.edges.map(edge),
    map.labels.map(([x, y, label]) => text(grid.centre([x, y]), label, "note")),
    map.rooms.map(([x, y, name]) => text([x + 0.1, y + 0.25], name, "note room")),
    map.columns.map((name, x) => text([x + 0.5, -MARGIN / 2], name, "note")),
    map.rows.map((name, y) => text([-MARGIN / 2, grid.centre([0, y])[1]], name, "note")),
    map.tokens.map((each) => token(map, grid, each, byKey.get(each.key), marksOf(each.key))),
    svg("path", { class: "cursor" }),
  );
  drawing.style.setProperty("--least", `${width * LEAST_CELL}px`);
  drawing.style.setProperty("--most", `${width * LEAST_CELL * 2}px`);
  return drawing;
}

function cellUnder(map, drawing, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  const away = (at) => {
    const [x, y] = GRIDS[map.grid].centre(at);
    return Math.hypot(x - point.x, y - point.y);
  };
  return cellsOf(map.ground, () => true).reduce((best, at) => (away(at) < away(best) ? at : best));
}

export function showCursor(map, drawing, at, trace) {
  const outlines = (cells) => cells.map((each) => GRIDS[map.grid].outline(each)).join("");
  drawing.querySelector(".cursor").setAttribute("d", outlines(at ? [at] : []));
  drawing.querySelector(".trace").setAttribute("d", outlines(trace));
  const frame = drawing.parentNode;
  const [outer, cell] = [frame, drawing.querySelector(".cursor")].map((each) => each.getBoundingClientRect());
  // Only if it is out of view, or the cell would slide from under a second tap.
  const past = (start, end) => {
    const middle = (box) => (box[start] + box[end]) / 2;
    return middle(cell) < outer[start] || middle(cell) > outer[end] ? middle(cell) - middle(outer) : 0;
  };
  if (at) frame.scrollBy(past("left", "right"), past("top", "bottom"));
}
