// One code cell on the page: its editable literals, its pieces, and its output.

/* global queryAll, createElement, frameFigures */
/* exported PageCell */
class PageCell {
  /** @param {HTMLElement} element */
  constructor(element) {
    const { id = "", cell, name = "", needs = "", reads } = element.dataset;
    this.element = element;
    this.id = id;
    /** In the notebook, which is how the module and `needs` name a cell. */
    this.index = Number(cell);
    this.name = name;
    this.neededIndices = needs.split(" ").filter(Boolean).map(Number);
    /** A file that another room saves. */
    this.importedFile = reads;
    this.isExercise = element.matches(".exercise");
    this.knobs = queryAll(element, "input.knob");
    this.choicesByBlank = queryAll(element, "fieldset").map((blank) => queryAll(blank, "input"));
  }

  /** The literals as they are typed now, or the pieces that are selected if every blank has one. */
  readInputs() {
    if (!this.isExercise) return this.knobs.map((knob) => knob.value);
    const pieces = this.choicesByBlank.flatMap((choices) => choices.find((choice) => choice.checked)?.value ?? []);
    return pieces.length === this.choicesByBlank.length ? pieces : [];
  }

  /** @param {string[]} inputs */
  writeInputs(inputs) {
    const values = this.getKnobs(inputs);
    for (const knob of this.knobs) knob.value = values[knob.dataset.knob ?? ""];
    this.choicesByBlank.forEach((choices, blank) => choices.forEach((choice) => (choice.checked = choice.value === inputs[blank])));
    this.showInputs();
  }

  /** Shows the selected pieces in their blanks, and makes each knob as wide as its text. */
  showInputs() {
    queryAll(this.element, ".code mark").forEach((mark, blank) => {
      mark.textContent = this.choicesByBlank[blank].find((choice) => choice.checked)?.value ?? mark.dataset.blank ?? "";
    });
    for (const knob of this.knobs) knob.style.width = `calc(${knob.value.length}ch + 8px)`;
    for (const button of queryAll(this.element, ".try")) button.disabled = this.readInputs().length === 0;
  }

  /**
   * The module's knobs for `inputs`. If those are another build's and do not fit, the cell runs as
   * it is written. An exercise's one knob numbers its answers as `pieces.rs` does, and is -1 for none.
   * @param {string[]} inputs
   * @returns {Record<string, string>}
   */
  getKnobs(inputs) {
    if (!this.isExercise) {
      return Object.fromEntries(this.knobs.map((knob, index) => [knob.dataset.knob, inputs.length === this.knobs.length ? inputs[index] : knob.defaultValue]));
    }
    const indices = this.choicesByBlank.map((choices, blank) => choices.findIndex((choice) => choice.value === inputs[blank]));
    const answer = indices.includes(-1) ? -1 : indices.reduce((number, index, blank) => number * this.choicesByBlank[blank].length + index, 0);
    return { [this.element.dataset.knob ?? ""]: String(answer) };
  }

  /** The inverse of `getKnobs` for an exercise. @param {number} answer */
  getPieces(answer) {
    return (answer < 0 ? [] : [...this.choicesByBlank].reverse()).map((choices) => {
      const { value } = choices[answer % choices.length];
      answer = Math.floor(answer / choices.length);
      return value;
    }).reverse();
  }

  /** @param {Node[]} nodes */
  setOutput(...nodes) {
    this.element.querySelector(".output")?.replaceChildren(...nodes);
    this.element.toggleAttribute("data-ran", true);
  }

  clearOutput() {
    this.setOutput();
    this.element.toggleAttribute("data-ran", false);
  }

  /** Shows what the cell printed for evcxr. @param {string} printed @returns {{exercise: string, result: string} | null} a check's verdict */
  showPrinted(printed) {
    const CONTENT = /EVCXR_BEGIN_CONTENT (.*)\n([^]*?)\nEVCXR_END_CONTENT\n/g;
    const contentByType = Object.fromEntries([...printed.matchAll(CONTENT)].map(([, type, content]) => [type, content]));
    const verdict = JSON.parse(contentByType["application/vnd.matchbox-lab.check+json"] ?? "null");
    const text = (printed.replace(CONTENT, "") + (contentByType["text/html"] ? "" : (contentByType["text/plain"] ?? ""))).trim();
    const template = document.createElement("template");
    template.innerHTML = frameFigures(contentByType["text/html"]?.replace(/^<style>[^]*?<\/style>/, "") ?? "");
    if (verdict?.result === "not tried") this.setOutput(createElement("p", "The check is waiting for you to build the function, and any that it uses.", "aside"));
    else this.setOutput(...(text ? [createElement("pre", text)] : []), template.content);
    return verdict;
  }

  /** Says why the output is stale, or with "" that it is not. A stale check hides its verdict. @param {string} message */
  showStaleNote(message) {
    for (const note of queryAll(this.element, ".stale")) if (note.textContent !== message) note.textContent = message;
    this.element.toggleAttribute("data-stale", message !== "");
  }
}
