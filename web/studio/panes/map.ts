// The map: a way into the text, and a form that adds a room or an exit to it.

import { byId } from "../../scripts/dom.js";
import type { Site } from "../engine/calls.ts";
import { field, offer, onClick } from "../widgets.ts";
import { words } from "../words.ts";
import { withTexts } from "../workshop.ts";
import type { Workshop } from "../workshop.ts";

const SVG = "http://www.w3.org/2000/svg";
/** Where on a room's edge each handle stands, as shares of its width and height. */
const HANDLES = { north: [0.5, 0], south: [0.5, 1], east: [1, 0.5], west: [0, 0.5] } as const;
/** Names can still be read at this scale. */
const SMALLEST_FIT = 0.8;

export class MapPane {
  #workshop: Workshop;
  #rooms: Site[] = [];
  #drawing = "";
  #here: string | null = null;
  /** A new room, from which the author is likely to build on. */
  #added: string | null = null;
  #zoom = 1;
  #from = field("select", "way-from");
  #direction = field("select", "way-direction");
  #to = field("select", "way-to");
  #name = field("input", "room-name");

  constructor(workshop: Workshop) {
    this.#workshop = workshop;
    const chart = byId("chart");
    chart.addEventListener("click", ({ target }) => this.#press(target));
    chart.addEventListener("keydown", (event) => {
      if (["Enter", " "].includes(event.key) && this.#press(event.target)) event.preventDefault();
    });
    for (const select of [this.#from, this.#to])
      select.addEventListener("change", () => this.#showChoice());
    onClick("zoom-in", () => this.#scale(1.25));
    onClick("zoom-out", () => this.#scale(0.8));
    byId("way").addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#add();
    });
  }

  clear() {
    [this.#rooms, this.#drawing, this.#here, this.#zoom] = [[], "", null, 1];
    byId("chart").replaceChildren();
    this.#from.replaceChildren();
  }

  /** Does nothing while the pane is out of sight. */
  async draw(language: string, here: string) {
    if (byId("map-pane").hidden) return;
    const map = await this.#workshop.desk.call("map", { language });
    if (!map) return;
    const hasMoved = here !== this.#here;
    [this.#rooms, this.#here] = [map.rooms, here];
    if (map.drawing !== this.#drawing) this.#show((this.#drawing = map.drawing));
    const options = map.rooms.map(({ id, name }): [string, string] => [id, name]);
    offer(this.#from, options, this.#added ?? (hasMoved ? here : this.#from.value));
    offer(this.#to, [["", words.aNewRoom], ...options]);
    this.#showChoice();
    this.#scale(1);
    if (hasMoved || this.#added) this.#centre();
    this.#added = null;
  }

  #show(drawing: string) {
    const svg = new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement;
    svg.querySelector("title")?.remove();
    svg.setAttribute("role", "presentation");
    for (const room of svg.querySelectorAll("[data-room]")) {
      room.setAttribute("role", "button");
      room.setAttribute("tabindex", "0");
    }
    byId("chart").replaceChildren(svg);
  }

  #scale(factor: number) {
    const [chart, svg] = [byId("chart"), byId("chart").querySelector("svg")];
    if (!svg) return;
    this.#zoom = Math.min(4, Math.max(0.2, this.#zoom * factor));
    const { width, height } = svg.viewBox.baseVal;
    const fit = Math.min((chart.offsetWidth - 40) / width, (chart.offsetHeight - 40) / height, 1.3);
    svg.style.zoom = `${Math.max(SMALLEST_FIT, fit) * this.#zoom}`;
    if (factor !== 1) this.#centre();
  }

  #centre() {
    byId("chart").querySelector(".chosen")?.scrollIntoView({ block: "center", inline: "center" });
  }

  #siteOf(view: Element | null) {
    return this.#rooms[Number(view?.getAttribute("data-room") ?? -1)];
  }

  #showChoice() {
    const chosen = this.#rooms.find(({ id }) => id === this.#from.value);
    const free = chosen?.free ?? [];
    offer(
      this.#direction,
      free.map((id) => [id, words.directions[id] ?? id]),
    );
    this.#name.required = this.#to.value === "";
    byId("room-name-label").hidden = !this.#name.required;
    byId("add-way").textContent = this.#name.required ? words.addRoom : words.addExit;
    for (const handle of byId("chart").querySelectorAll(".handle")) handle.remove();
    for (const view of byId("chart").querySelectorAll("[data-room]")) {
      const site = this.#siteOf(view);
      // A screen reader cannot follow the lines.
      const ways = site?.exits.map(
        ([key, to]) => `${words.directions[key] ?? key}: ${this.#rooms[to]?.name}`,
      );
      view.setAttribute("aria-description", ways?.join(", ") ?? "");
      view.classList.toggle("chosen", site === chosen);
      view.setAttribute("aria-current", site?.id === this.#here ? "location" : "false");
      if (site === chosen) view.parentElement?.append(...handles(view, free));
    }
  }

  #press(target: EventTarget | null) {
    const pressed = target instanceof Element ? target.closest("[data-room], .handle") : null;
    const [site, direction] = [this.#siteOf(pressed), pressed?.getAttribute("data-direction")];
    if (site) this.#from.value = site.id;
    if (direction) [this.#direction.value, this.#to.value] = [direction, ""];
    this.#showChoice();
    if (direction) this.#name.focus();
    if (site?.location) this.#workshop.reveal(site.location);
    return pressed !== null;
  }

  async #add() {
    const { desk, keeper } = this.#workshop;
    const leadsBack = field("input", "way-back").checked;
    const way = { from: this.#from.value, direction: this.#direction.value, leadsBack };
    const [to, name] = [this.#to.value, this.#name.value.trim()];
    // Spaces alone would pass for a name.
    this.#name.value = name;
    if (!this.#name.reportValidity()) return;
    const { texts, room } = await (to
      ? desk.callFresh("add_exit", { way, to })
      : desk.callFresh("add_room", { way, name, description: words.newDescription }));
    this.#workshop.replace(
      withTexts(keeper.files, texts),
      to ? words.exitAdded : words.roomAdded(name),
    );
    [this.#name.value, this.#added] = ["", to ? null : room];
    const wanted = to ? way.from : room;
    const found = (await desk.callFresh("outline", {})).find(
      (it) => it.sort === "room" && it.name === wanted,
    );
    if (found) this.#workshop.reveal(found.location, to ? undefined : words.newDescription);
  }
}

/** A short cut for a pointer. The form does the same for a keyboard. */
function handles(room: Element, free: string[]) {
  const frame = room.querySelector("rect");
  const size = (name: string) => Number(frame?.getAttribute(name));
  const shown = Object.entries(HANDLES).filter(([direction]) => free.includes(direction));
  return shown.map(([direction, [across, down]]) => {
    // It stands a little outside, clear of the room's name.
    const x = size("x") - 5 + across * (size("width") + 10);
    const y = size("y") - 5 + down * (size("height") + 10);
    const handle = document.createElementNS(SVG, "path");
    handle.setAttribute("d", `M${x - 9} ${y}a9 9 0 1 0 18 0a9 9 0 1 0-18 0m4 0h10m-5-5v10`);
    handle.setAttribute("class", "handle");
    handle.dataset.direction = direction;
    return handle;
  });
}
