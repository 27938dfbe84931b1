// The player's own characters, and the order.

import { html } from "./dom.js";

const MOST_PIPS = 10;
const STATES = { active: ["▶", "acting"], done: ["✓", "done"], out: ["×", "cannot act"] };

const pictured = (picture, words) => [
  html("span", { "aria-hidden": "true" }, picture),
  html("span", { class: "unseen" }, words),
];

function gauge({ label, value, full, shape, locked, tone, notes }) {
  const size = Math.max(value, full ?? 0);
  const figure = full === null ? `${value}` : `${value}/${full}`;
  const words = (full === null ? figure : `${value} of ${full}`) + (locked ? `, ${locked} locked` : "");
  const [whole, lost] = shape === "hearts" ? "♥♡" : "●○";
  const pips = whole.repeat(value - locked) + "⊘".repeat(locked) + lost.repeat(size - value);
  const asPips = shape !== "figure" && size > 0 && size <= MOST_PIPS;
  return html(
    "span",
    { class: "pool" },
    html("span", { class: "label" }, label, " "),
    html("b", { class: `${tone} ${asPips ? shape : ""}` }, pictured(asPips ? pips : figure, words)),
    notes.length > 0 && html("small", {}, " ", notes.join(", ")),
  );
}

const without = (note) => (pool) => ({ ...pool, notes: pool.notes.filter((each) => each !== note) });

const badges = (found) => found.map(([text, tone]) => html("span", { class: `badge ${tone}` }, text));

const section = ([title, lines]) => [
  title && html("h3", {}, title),
  html("dl", {}, lines.map(([label, value, tone]) => [html("dt", {}, label), html("dd", { class: tone }, value)])),
];

export const card = (unit, sheet) =>
  html(
    "article",
    { class: "card" },
    html("h2", {}, unit.name, unit.weapon && html("span", { class: "weapon" }, " ", unit.weapon)),
    html("p", { class: "pools" }, unit.pools.map(without(unit.weapon)).map(gauge)),
    unit.badges.length > 0 && html("p", {}, badges(unit.badges.filter(([text]) => text !== unit.weapon))),
    sheet.length > 0 &&
      html("details", { "data-name": `sheet ${unit.key}` }, html("summary", {}, "Sheet"), sheet.map(section)),
  );

function row(unit, { state, note, placed }, number) {
  const [mark, words] = STATES[state] ?? [placed ? number : "", ""];
  return html(
    "li",
    { class: `${state ?? ""} ${unit.fate && "fallen"}`, "aria-current": state === "active" && "step" },
    html("span", { class: "mark" }, pictured(mark, words)),
    html("span", { class: `key side${unit.side % 4}`, "aria-hidden": "true" }, unit.key.toUpperCase()),
    html(
      "span",
      { class: "about" },
      html("b", {}, unit.name),
      unit.side > 0 && html("span", { class: "unseen" }, ", of another side,"),
      note && html("small", {}, note),
      unit.pools.map(gauge),
      badges(unit.badges),
    ),
  );
}

// Those that the side knows of but that have no slot come last.
export function order(fight, byKey) {
  const slotted = new Set(fight.order.map((slot) => slot.key));
  return [
    html(
      "ol",
      {},
      fight.order.map((slot, index) => row(byKey.get(slot.key), slot, index + 1)),
      fight.units.filter((unit) => !slotted.has(unit.key)).map((unit) => row(unit, {})),
    ),
    fight.notices.length > 0 && html("p", {}, badges(fight.notices)),
  ];
}
