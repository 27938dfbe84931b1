// The buttons for what the tracker says that the player may do now.

import { button, html } from "./dom.js";
import { cellsOf, nameOf } from "./map.js";

const MOST_FACES = 20; // past this a die is typed
const MOST_LISTED = 300;

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
// Out of turn there are few, and a chance to act must not be folded out of sight.
const named = (offers) => `Commands: ${[...new Set(offers.map((each) => each.label))].join(", ")}`;
// Beside its key, the weapon's name is enough. On a button it would read as "use this".
const worded = ({ key, label }) => (key === "w" && !label.includes("weapon") ? `${label}: change` : capital(label));
const row = (kind, ...children) => html("div", { class: `row ${kind}` }, children);

export function offers(seat, byKey, tap) {
  const offer = ({ unit, verb, label, main }) =>
    button(
      `${unit} ${verb}`,
      () => tap("begin", verb, unit),
      (seat.units.length > 1 ? `${byKey.get(unit).name}: ` : "") + capital(label),
      { class: main && "main" },
    );
  const main = seat.offers.filter((each) => each.main);
  const others = seat.offers.filter((each) => !each.main);
  return [
    ...seat.bars.map((reason) => html("p", {}, reason)),
    main.length > 0 && row("", main.map(offer)),
    others.length > 0 &&
      html(
        "details",
        { "data-name": "more" },
        html("summary", { "data-name": "more commands" }, main.length ? "More" : named(others)),
        row("", others.map(offer)),
      ),
  ];
}

export function characters(seat, byKey, ask) {
  const character = ({ key, taken, asked }) =>
    button(
      `play ${key}`,
      () => ask(key),
      [byKey.get(key).name, (asked || taken) && html("small", {}, asked ? " asked" : " taken")],
      { "aria-pressed": `${asked}` },
    );
  return row("", seat.characters.map(character));
}

export function question({ fight, seat }, tap, pointer) {
  const asked = seat.question;
  const answer = (value) => tap("answer", value);
  const dials = asked.dials.map((each) => button(`dial ${each.key}`, () => tap("dial", each.key), worded(each)));
  const kinds = { roll: dice, choice: choices, unit: choices, units: several, place };
  return [
    (kinds[asked.kind] ?? typed)(asked, answer, fight, pointer),
    (dials.length > 0 || seat.may_cancel) && row("lesser", dials, retreats(seat, tap)),
  ];
}

export const retreats = (seat, tap) => [
  seat.may_go_back && button("back", () => tap("back"), "Back", { class: "retreat" }),
  seat.may_cancel && button("cancel", () => tap("cancel"), "Cancel", { class: "retreat" }),
];

const labelled = ({ label, detail }) => [capital(label), detail && html("small", {}, " ", detail)];

function choices(asked, answer) {
  const few = asked.choices.length <= 6;
  const choice = (each) =>
    button(`choice ${each.value}`, () => answer(each.value), labelled(each), { class: each.able ? few && "main" : "unable" });
  return row("choices", asked.choices.map(choice));
}

function several(asked, answer) {
  const named = (asked.default ?? "").split(",");
  const tick = ({ value }) => html("input", { type: "checkbox", value, checked: named.includes(value) });
  const box = (each) => html("label", {}, tick(each), labelled(each));
  const boxes = row("choices", asked.choices.map(box));
  const chosen = () => [...boxes.querySelectorAll(":checked")].map((each) => each.value).join();
  return [boxes, row("", button("done", () => chosen() && answer(chosen()), "Done", { class: "main" }))];
}

function typed(asked, answer, { waiting }) {
  const input = html("input", {
    value: asked.default,
    inputmode: asked.roll && "numeric",
    type: asked.kind === "number" ? "number" : "text",
    maxlength: 120,
    autocomplete: "off",
    "aria-label": asked.roll ?? waiting.text,
    placeholder: asked.roll,
    "data-name": "typed",
  });
  function submit(event) {
    event.preventDefault();
    answer(input.value);
  }
  return html("form", { class: "row", submit }, input, html("button", { class: !asked.roll && "main" }, "Done"));
}

// Faces are kept here until all are in, so that a slip can be mended.
function dice(asked, answer, fight) {
  const { count, sides } = fight.waiting.roll;
  const dice = `${count > 1 ? count : ""}d${sides}`;
  const faces = [];
  const shown = html("output", {}, `or tap your own ${dice}:`);
  const mend = button("mend", () => show(faces.pop()), "Undo die", { hidden: true, class: "retreat" });
  function show() {
    shown.textContent = `${dice}: ${[...faces, ...Array(count - faces.length).fill("_")].join(" ")}`;
    mend.hidden = !faces.length;
  }
  function add(face) {
    if (faces.push(face) < count) return show();
    answer(faces.splice(0).join(" "));
  }
  const keys = Array.from({ length: Math.min(sides, MOST_FACES) }, (_, n) => button(`face ${n + 1}`, () => add(n + 1), n + 1));
  const roll = button("roll", () => answer([...faces, "*"].join(" ")), `Roll ${dice}`, { class: "main" });
  return [
    row("", roll, sides <= MOST_FACES && [shown, mend]),
    sides > MOST_FACES
      ? typed({ roll: `Or your own ${dice}` }, answer, fight)
      : html("div", { class: `faces d${sides}`, role: "group", "aria-label": `Your own ${dice}` }, keys),
  ];
}

// The list is for those who cannot use the map. The nearest cells come first.
function place(asked, answer, { map }, pointer) {
  const away = ([x, y]) => Math.hypot(x - asked.start[0], y - asked.start[1]);
  const cells = cellsOf(asked.reach, (each) => each === "1").sort((a, b) => away(a) - away(b));
  const options = cells.slice(0, MOST_LISTED).map((at) => html("option", { value: `${at}` }, nameOf(map, at)));
  const change = ({ target }) => target.selectedIndex > 0 && pointer.go(target.value.split(",").map(Number));
  return [
    html("p", { id: "preview", role: "status" }, "Tap the map."),
    row(
      "",
      html("select", { id: "cell", "aria-label": "Where", "data-name": "cell", change }, html("option", { value: "" }, "Where…"), options),
      button("there", () => pointer.choose(), "Choose", { id: "there", class: "main", disabled: true }),
    ),
  ];
}
