// Draws each page that the tracker sends. It knows no rule, and checks nothing that matters.

import { characters, offers, question, retreats } from "./controls.js";
import { button, byId, fill, html } from "./dom.js";
import { follow, post } from "./link.js";
import { drawMap } from "./map.js";
import { Pointer } from "./pointer.js";
import { card, order } from "./units.js";

const FOCUS = [".mine.acting", ".mine", ".acting", ".token"]; // what the map is centred on
const LATEST = 4; // lines
const SETTLE = 350; // ms in which a finger's second tap cannot have been meant for a new button

let page = null;
let sendingFor = null; // the stamp of a tap that is on its way
let tappedAt = -Infinity;
let tappedFor = "";
const pointer = new Pointer((name) => tap("answer", name));

async function send(address, body) {
  const { stamp } = page.seat;
  if (sendingFor === stamp) return; // the next question may come before this one's receipt
  sendingFor = stamp;
  const { refused } = await post(address, body);
  if (sendingFor !== stamp) return;
  sendingFor = null;
  byId("refusal").textContent = refused ?? "";
}

const tap = (does, value = "", unit = "") => send("tap", { does, value, unit, stamp: page.seat.stamp });
const ask = (unit) => send("seat", { unit });

// The tracker refuses a tap that comes twice. This stops one that lands on the next question.
function dropSecondTap(event) {
  if (!event.detail) return; // a key
  const second = event.detail > 1 || event.timeStamp - tappedAt < SETTLE;
  if (second && tappedFor !== page?.seat.stamp) {
    event.stopPropagation();
    event.preventDefault();
  } else {
    [tappedAt, tappedFor] = [event.timeStamp, page?.seat.stamp];
  }
}

function percent(chance) {
  const whole = Math.round(chance * 100);
  return whole === 0 ? "<1%" : whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

function drawCall({ status, waiting }, { wanted, question }) {
  const odds = ([outcome, faces, chance]) =>
    html("span", { class: "badge" }, html("b", {}, outcome), ` ${faces} · ${percent(chance)}`);
  return [
    html("p", { class: "call" }, question ? waiting.text : wanted ? `Your move · ${status}` : status),
    !question && waiting?.text && html("p", {}, waiting.text),
    waiting?.roll?.odds.length > 0 && html("p", {}, waiting.roll.odds.map(odds)),
  ];
}

function drawControls({ seat }, byKey) {
  if (seat.question) return question(page, tap, pointer);
  if (seat.may_cancel) return html("div", { class: "row lesser" }, retreats(seat, tap));
  if (seat.units.length) return offers(seat, byKey, tap);
  if (!seat.characters.length) return null;
  const asked = seat.characters.some((each) => each.asked);
  return html(
    "details",
    { id: "choosing", open: asked || matchMedia("(max-width: 899px)").matches, "data-name": "choosing" },
    html("summary", {}, asked ? "The GM has been asked to seat you." : "Who do you play?"),
    characters(seat, byKey, ask),
  );
}

function drawSeating({ seat }, byKey) {
  if (!seat.units.length) return null;
  return html(
    "details",
    { "data-name": "seating" },
    html("summary", {}, "Your seat"),
    seat.characters.length > 0 && [html("p", {}, "Also play:"), characters(seat, byKey, ask)],
    html("div", { class: "row" }, button("leave", () => ask(""), "Give up the seat", { class: "retreat" })),
  );
}

function showMap({ fight, seat }, byKey) {
  const asked = seat.question;
  const mine = seat.units.map((each) => each.key);
  const targets = asked?.kind === "unit" ? asked.choices.map((each) => each.value) : [];
  const active = fight.order.find((slot) => slot.state === "active")?.key;
  const looks = fight.units.map(({ name, side, fate }) => [name, side, fate]);
  byId("field").hidden = !fight.map?.rows.length;
  const changed = fill("map", [fight.map, looks, mine, targets, active, asked?.reach], () =>
    fight.map &&
    drawMap(fight.map, byKey, {
      marksOf: (key) => [mine.includes(key) && "mine", targets.includes(key) && "target", key === active && "acting"],
      reach: asked?.reach,
      onCell: (at) => pointer.tap(at),
      onToken: (key) => targets.includes(key) && tap("answer", key),
      onKey: (event) => pointer.press(event),
    }),
  );
  if (changed) centre(FOCUS.map((kind) => byId("map").querySelector(kind)).find(Boolean));
  if (changed && asked?.reach) byId("field").scrollIntoView();
}

function centre(token) {
  if (!token) return;
  const [frame, at] = [byId("map"), token].map((each) => each.getBoundingClientRect());
  byId("map").scrollBy(at.x - frame.x - frame.width / 2, at.y - frame.y - frame.height / 2);
}

const logOf = (fight) => [...fight.log, ...(fight.waiting?.so_far ?? [])];

// On a phone the log is far down, so its end is also by the controls. A screen reader hears what is new.
function showLog(log, before) {
  const lines = (tag, some) => some.map(([text, tone]) => html(tag, { class: tone }, text));
  const start = log.map(([text]) => text.startsWith(" ")).lastIndexOf(false);
  if (!fill("log", log, () => lines("li", log))) return;
  fill("latest", log, () => lines("p", log.slice(Math.max(0, Math.min(start, log.length - 2))).slice(0, LATEST)));
  byId("log").scrollTop = byId("log").scrollHeight;
  const [now, then] = [log, before ?? log].map((each) => each.map(([text]) => text));
  const kept = then.map((_, first) => then.slice(first)).find((tail) => tail.every((text, n) => text === now[n]));
  byId("news").textContent = now.slice(kept?.length ?? (then.length ? now.length : 0)).join(" ");
}

function draw(next) {
  const before = page;
  const { fight, seat } = (page = next);
  const byKey = new Map(fight.units.map((unit) => [unit.key, unit]));
  const names = fight.units.map((unit) => [unit.key, unit.name]);
  const hadFocus = document.activeElement === document.body || byId("dock").contains(document.activeElement);
  byId("link").textContent = "";
  document.title = (seat.wanted ? "● Your move · " : "") + (fight.name || "Encounter tracker");
  document.body.className = `${seat.wanted ? "wanted" : ""} ${seat.units.length ? "seated" : "watching"}`;
  if (before?.seat.stamp !== seat.stamp) byId("refusal").textContent = "";
  if (seat.wanted && !before?.seat.wanted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);

  fill("name", fight.name, () => fight.name || "Encounter tracker");
  fill("facts", fight.facts, () => fight.facts.join(" · "));
  fill("call", [fight.status, fight.waiting, seat.wanted, !seat.question], () => drawCall(fight, seat));
  const asked = seat.question && seat.stamp; // so that the same question, asked again, starts afresh
  const controls = [asked, seat.question, seat.offers, seat.may_cancel, names, seat.units.length || seat.characters];
  const renewed = fill("controls", controls, () => drawControls(page, byKey));
  const mine = seat.units.map(({ key, sheet }) => [byKey.get(key), sheet]);
  fill("mine", mine, () => mine.map((each) => card(...each)));
  fill("units", [fight.order, fight.units, fight.notices], () => order(fight, byKey));
  fill("seating", [names, seat.characters, seat.units.length], () => drawSeating(page, byKey));
  showLog(logOf(fight), before && logOf(before.fight));
  showMap(page, byKey);
  if (before?.seat.question?.reach && !seat.question?.reach) scrollTo(0, 0);
  pointer.follow(fight.map, seat.question);
  if (renewed && seat.wanted && hadFocus && document.activeElement === document.body) {
    byId("controls").querySelector("button:enabled, input, select")?.focus({ preventScroll: true });
  }
}

function trouble(text, forGood) {
  byId("link").textContent = text;
  document.body.classList.add("cut");
  if (forGood) document.querySelector("main").replaceChildren();
}

addEventListener("click", dropSecondTap, true);
follow(draw, trouble);
