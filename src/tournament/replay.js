// Steps through the tournament's games. They were played and judged before the page was written.
(() => {
  /**
   * `moves` has one digit per move. `stones` is null in Connect Four.
   * @typedef {{pile: number, maxTake: number}} StonesRules
   * @typedef {{x: number, o: number, stones: StonesRules | null, moves: string, winner: number | null, isForfeit: boolean}} Game
   */
  const [WIDTH, HEIGHT] = [7, 6];
  const PAUSE_MS = 700;

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {{players: {id: number, name: string}[], games: Game[]}} */
  const results = JSON.parse(element("results").textContent ?? "");
  if (results.games.length === 0) return;

  const names = new Map(results.players.map((player) => [player.id, player.name]));
  const [one, other] = ["one", "other"].map((id) => /** @type {HTMLSelectElement} */ (element(id)));
  let game = results.games[0];
  // The moves that the players did not choose.
  const openingLength = game.stones ? 0 : 2;
  let shown = 0;
  let timer = 0;

  function formatStatus() {
    if (shown < game.moves.length) {
      const { stones } = game;
      if (shown <= openingLength) {
        if (!stones) return "The opening is chosen by chance.";
        return `${stones.pile} stones. Take 1 to ${stones.maxTake}. ${names.get(game.x)} starts.`;
      }
      const mover = `Move ${shown}: ${names.get(shown % 2 ? game.x : game.o)}`;
      const move = game.moves[shown - 1];
      if (!stones) return `${mover} plays column ${move}.`;
      return `${mover} takes ${move}, and leaves ${stones.pile - listTakers().length}.`;
    }
    if (game.winner === null) return "A draw.";
    return `${names.get(game.winner)} wins${game.isForfeit ? " by default" : ""}.`;
  }

  /** For each stone that has been taken so far, the index of the move that took it. */
  function listTakers() {
    return [...game.moves.slice(0, shown)].flatMap((take, index) => Array.from({ length: Number(take) }, () => index));
  }

  /** @param {StonesRules} rules */
  function drawPile({ pile }) {
    const takers = listTakers();
    const stones = Array.from({ length: pile }, (_, index) => {
      const taker = takers[pile - 1 - index];
      const stone = document.createElement("span");
      stone.className = taker === undefined ? "stone" : `stone ${taker % 2 ? "o" : "x"}`;
      stone.classList.toggle("ringed", taker === shown - 1);
      return stone;
    });
    element("board").className = "pile";
    element("board").replaceChildren(...stones);
    element("board").setAttribute("aria-label", `${pile - takers.length} of ${pile} stones are left.`);
  }

  /**
   * The holes to ring, as "column row".
   * @param {string[][]} stacks each column's stones, from the bottom up
   */
  function fours(stacks) {
    const lines = stacks.flatMap((stack, column) =>
      stack.flatMap((side, row) =>
        [[1, 0], [0, 1], [1, 1], [1, -1]]
          .map(([right, up]) => [0, 1, 2, 3].map((step) => [column + step * right, row + step * up]))
          .filter((line) => line.every(([x, y]) => stacks[x]?.[y] === side)),
      ),
    );
    return lines.flat().map((hole) => hole.join(" "));
  }

  function drawConnectFour() {
    /** @type {string[][]} */
    const stacks = Array.from({ length: WIDTH }, () => []);
    let last = "";
    [...game.moves.slice(0, shown)].forEach((column, move) => {
      last = `${column} ${stacks[Number(column)].push(move % 2 ? "o" : "x") - 1}`;
    });
    const ringed = [last, ...fours(stacks)];
    const holes = Array.from({ length: WIDTH * HEIGHT }, (_, place) => {
      const [column, row] = [place % WIDTH, HEIGHT - 1 - Math.floor(place / WIDTH)];
      const hole = document.createElement("span");
      hole.className = `stone ${stacks[column][row] ?? ""}`;
      hole.classList.toggle("ringed", ringed.includes(`${column} ${row}`));
      return hole;
    });
    const numbers = stacks.map((_, column) => Object.assign(document.createElement("b"), { textContent: column }));
    element("board").replaceChildren(...holes, ...numbers);
    const told = stacks.map((stack, column) => `column ${column}: ${stack.join(" ") || "empty"}`);
    element("board").setAttribute("aria-label", `From the bottom up, ${told.join("; ")}.`);
  }

  /** @param {number} moveCount how many of the game's moves to show */
  function draw(moveCount) {
    shown = Math.max(0, Math.min(moveCount, game.moves.length));
    if (game.stones) drawPile(game.stones);
    else drawConnectFour();
    element("status").textContent = formatStatus();
  }

  /** @param {number} moves */
  function stopAt(moves) {
    clearInterval(timer);
    timer = 0;
    element("play").textContent = "Play";
    draw(moves);
  }

  function playOrPause() {
    if (timer) return stopAt(shown);
    if (shown === game.moves.length) draw(openingLength);
    element("play").textContent = "Pause";
    timer = setInterval(() => (shown + 1 < game.moves.length ? draw : stopAt)(shown + 1), PAUSE_MS);
  }

  /** @param {HTMLSelectElement} free the menu to move on, if both name the same player */
  function choosePair(free) {
    if (one.value === other.value) free.selectedIndex = (free.selectedIndex + 1) % free.length;
    const pair = [Number(one.value), Number(other.value)];
    const games = results.games.filter((each) => pair.includes(each.x) && pair.includes(each.o));
    const buttons = games.map((each, place) => {
      const result = each.winner === null ? "drawn" : each.winner === pair[0] ? "won" : "lost";
      const button = document.createElement("button");
      button.textContent = `${place + 1} ${result}`;
      button.className = { won: "good", lost: "bad", drawn: "" }[result];
      button.onclick = () => {
        buttons.forEach((any) => any.setAttribute("aria-pressed", String(any === button)));
        game = each;
        element("x").textContent = names.get(game.x) ?? "";
        element("o").textContent = names.get(game.o) ?? "";
        stopAt(openingLength);
      };
      return button;
    });
    element("games").replaceChildren(...buttons);
    buttons[0].click();
  }

  for (const menu of [one, other]) {
    menu.append(...results.players.map((player) => new Option(player.name, String(player.id))));
    menu.onchange = () => choosePair(menu === one ? other : one);
  }
  for (const square of document.querySelectorAll("[data-pair]")) {
    square.addEventListener("click", () => {
      [one.value, other.value] = (square.getAttribute("data-pair") ?? "").split(" ");
      choosePair(other);
      element("replay").scrollIntoView({ block: "nearest" });
      element("play").focus();
    });
  }
  element("start").onclick = () => stopAt(openingLength);
  element("back").onclick = () => stopAt(shown - 1);
  element("play").onclick = playOrPause;
  element("next").onclick = () => stopAt(shown + 1);
  element("end").onclick = () => stopAt(game.moves.length);
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    // A menu that has just been used still has the focus. It keeps the keys for up and down.
    event.preventDefault();
    stopAt(shown + step);
  });
  element("replay").hidden = false;
  choosePair(other);
})();
