/** Turns each transcript on the page into a player. */

import { element, embedded, find } from "./dom.js";
import { jsonView } from "./json-view.js";

const STEP_MILLISECONDS = 1100;

/**
 * @typedef {object} Step
 * @property {string} name
 * @property {string} kind
 * @property {string} text
 * @property {string[]} create
 * @property {string[]} stream
 * @property {object | null} message
 */

/**
 * The list of recordings has a player for each, and shows one at a time.
 * @param {Element | null} chosen
 */
function showOnly(chosen) {
  for (const root of document.querySelectorAll(".sr-players > *")) {
    root.toggleAttribute("hidden", root !== chosen);
  }
}

class Player {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {{steps: Step[], words: Record<string, string>}} */
    const { steps, words } = embedded(root);
    this.steps = steps;
    this.words = words;
    this.position = 0;
    this.timer = 0;
    this.slider = find(root, "input", HTMLInputElement);
    this.playButton = this.button("play");
    this.rows = [...root.querySelectorAll(".sr-transcript li")];
    // Without these ids, a link to a step scrolls to the player and not to the transcript.
    for (const row of this.rows) row.removeAttribute("id");
    const transcript = find(root, "details", HTMLDetailsElement);
    transcript.open = false;
    find(root, ".sr-live", HTMLElement).hidden = false;

    this.playButton.onclick = () => (this.timer ? this.pause() : this.play());
    this.button("back").onclick = () => this.jump(this.position - 1);
    this.button("next").onclick = () => this.jump(this.position + 1);
    this.slider.oninput = () => this.jump(this.slider.valueAsNumber - 1);
    find(root, ".sr-controls", HTMLElement).onkeydown = (event) => this.onKey(event);
    addEventListener("hashchange", () => this.followLink());
    addEventListener("beforeprint", () => (transcript.open = true));
    if (this.linkedStep() === null) this.show(0);
    this.followLink();
  }

  /** @param {string} action */
  button(action) {
    return find(this.root, `[data-action="${action}"]`, HTMLButtonElement);
  }

  /** @param {string} name */
  part(name) {
    return find(this.root, `[data-part="${name}"]`, HTMLElement);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const last = this.steps.length - 1;
    const moves = {
      ArrowLeft: this.position - 1,
      ArrowRight: this.position + 1,
      Home: 0,
      End: last,
    };
    const move = Object.entries(moves).find(([key]) => key === event.key);
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.jump(move[1]);
  }

  /** The position that the page's address names, if it names a step of this player. */
  linkedStep() {
    const [, id, step] = /^#(.+)-(\d+)$/.exec(location.hash) ?? [];
    return id === this.root.id ? Number(step) - 1 : null;
  }

  followLink() {
    const position = this.linkedStep();
    if (position === null) return;
    if (this.root.matches(".sr-players > *")) showOnly(this.root);
    this.jump(position);
    this.root.scrollIntoView();
  }

  play() {
    if (this.position === this.steps.length - 1) this.show(0);
    this.playButton.textContent = this.words.pause;
    // Announcing every step of a running player would drown a screen reader.
    this.part("now").ariaLive = "off";
    this.timer = setInterval(() => {
      this.show(this.position + 1);
      if (this.position === this.steps.length - 1) this.pause();
    }, STEP_MILLISECONDS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.playButton.textContent = this.words.play;
    this.part("now").ariaLive = "polite";
  }

  /** @param {number} position */
  jump(position) {
    this.pause();
    this.show(position);
  }

  /** @param {number} wanted */
  show(wanted) {
    const position = (this.position = Math.max(0, Math.min(wanted, this.steps.length - 1)));
    const step = this.steps[position];
    this.slider.valueAsNumber = position + 1;
    this.slider.ariaValueText = `${position + 1}: ${step.name}`;
    this.part("count").textContent = `${position + 1}/${this.steps.length}`;
    const anchor = `#${this.root.id}-${position + 1}`;
    this.part("link").setAttribute("href", anchor);

    const names = find(this.rows[position], "span", HTMLElement);
    const summary = [...names.querySelectorAll("a")].at(-1)?.title;
    this.part("now").dataset.kind = step.kind;
    this.part("now").replaceChildren(names.cloneNode(true), element("span", {}, summary));
    this.part("wire").textContent = `event: ${step.name}\ndata: ${step.text}`;
    this.showYields("create", step.create);
    this.showYields("stream", step.stream);
    this.showMessage(step.message, this.steps[position - 1]?.message);
    this.showOnDiagram(step);
    // An address that names a step must name the one on show, since readers copy and reload it.
    if (this.linkedStep() !== null) history.replaceState(history.state, "", anchor);
  }

  /**
   * @param {string} name
   * @param {string[]} objects
   */
  showYields(name, objects) {
    // A line may break after a bracket, so that it need not break inside a name.
    const pieces = (objects.join("\n") || this.words.nothing).split(/(?<=\w\()/);
    this.part(name).replaceChildren(...pieces.flatMap((piece) => [piece, element("wbr")]));
  }

  /**
   * @param {object | null} message
   * @param {object | null | undefined} before
   */
  showMessage(message, before) {
    const pane = this.part("message");
    pane.replaceChildren(...(message ? jsonView(message, before) : [this.words.nothing]));
    const mark = pane.querySelector("mark");
    if (mark) pane.scrollTop = mark.offsetTop - pane.clientHeight / 3;
  }

  /** @param {Step} step */
  showOnDiagram(step) {
    const svg = find(this.root, ".sr-diagram", SVGElement);
    svg.style.setProperty("--now", `var(--sr-${step.kind})`);
    for (const node of svg.querySelectorAll("[data-event]")) {
      node.ariaCurrent = node.getAttribute("data-event") === step.name ? "step" : null;
    }
    const from = this.steps
      .slice(0, this.position)
      .findLast(({ name }) => svg.querySelector(`[data-from="${CSS.escape(name)}"]`));
    for (const edge of svg.querySelectorAll(".sr-edge")) {
      const [source, target] = ["data-from", "data-to"].map((name) => edge.getAttribute(name));
      edge.classList.toggle("sr-taken", source === from?.name && target === step.name);
    }
  }
}

showOnly(document.querySelector(".sr-players > *"));
for (const root of document.querySelectorAll(".sr-player")) {
  if (root instanceof HTMLElement) new Player(root);
}
