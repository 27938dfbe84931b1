// Choosing a cell: one tap shows what it would cost, and a second chooses it.

import { byId } from "./dom.js";
import { post } from "./link.js";
import { nameOf, showCursor } from "./map.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Pointer {
  constructor(answer) {
    this.answer = answer;
  }

  // After each drawing of the page. The cursor stays while a dial is turned.
  follow(map, question) {
    const before = this.question && this.at;
    this.map = map;
    this.question = question?.reach && question;
    this.at = null;
    if (this.question && (before || this.reaches(question.start))) this.go(before || question.start);
  }

  reaches([x, y]) {
    return this.question.reach[y]?.[x] === "1";
  }

  tap(at) {
    if (!this.question) return;
    if (`${at}` === `${this.at}`) this.choose();
    else this.go(at);
  }

  press(event) {
    const step = STEPS[event.key];
    if (!this.question || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return this.choose();
    const [x, y] = (this.at ?? this.question.start).map((n, axis) => n + step[axis]);
    if (this.map.ground[y]?.[x]) this.go([x, y]);
  }

  choose() {
    if (this.at && this.reaches(this.at)) this.answer(nameOf(this.map, this.at));
  }

  async go(at) {
    const name = nameOf(this.map, (this.at = at));
    showCursor(this.map, byId("map").firstChild, at, []);
    byId("cell").value = this.reaches(at) ? `${at}` : "";
    byId("there").disabled = !this.reaches(at);
    byId("there").textContent = `Choose ${name}`;
    const { text, trace, refused } = await post("preview", { at });
    if (this.at !== at || refused) return;
    byId("preview").textContent = `${name}: ${text}`;
    showCursor(this.map, byId("map").firstChild, at, trace);
  }
}
