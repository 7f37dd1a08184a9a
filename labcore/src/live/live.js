// Sends a view's clicks to the kernel, and shows what comes back. It knows no game's rules.
(() => {
  /** @typedef {{html: string, version: number, pause: number | null, skippable: boolean}} Reply */
  /** @typedef {{kind: string, id?: string, stop?: number, version?: number}} Request */

  /** A view that has fallen silent is asked at every heartbeat this often, and then at every third. */
  const TRIES = 30;
  const MAX_TAB_STOPS = 12;
  /** @type {Record<string, number[] | undefined>} */
  const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  /**
   * In the lab in the book there is no kernel: labcore runs in the page.
   * @type {{ask(view: string, request: Request): Promise<Reply>, connect(): void} | undefined}
   */
  const inPage = Reflect.get(window, "matchboxLab");

  /**
   * Changes `old` to match `fresh` in place, which keeps the focus and a slider being dragged.
   * @param {Node} old
   * @param {Node} fresh
   */
  function morph(old, fresh) {
    const wanted = [...fresh.childNodes];
    wanted.forEach((next, place) => {
      const now = old.childNodes[place];
      if (!now) old.appendChild(next);
      else if (now.nodeName !== next.nodeName) old.replaceChild(next, now);
      else if (now instanceof Element && next instanceof Element) {
        for (const name of now.getAttributeNames()) {
          if (!next.hasAttribute(name) && name !== "open") now.removeAttribute(name);
        }
        for (const { name, value } of next.attributes) {
          if (now.getAttribute(name) !== value) now.setAttribute(name, value);
        }
        if (now instanceof HTMLInputElement && now !== document.activeElement) {
          now.value = now.defaultValue;
        }
        morph(now, next);
      } else if (now.nodeValue !== next.nodeValue) now.nodeValue = next.nodeValue;
    });
    while (old.childNodes.length > wanted.length) old.lastChild?.remove();
  }

  /**
   * Where the kernel may be: on this computer, or behind jupyter-server-proxy.
   * @param {string} port
   * @returns {string[]}
   */
  function addresses(port) {
    const config = document.getElementById("jupyter-config-data")?.textContent;
    const proxied = config ? [`${JSON.parse(config).baseUrl}proxy/${port}/`] : [];
    const inVsCode = location.protocol === "vscode-webview:";
    const local = inVsCode || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    return local ? [`http://127.0.0.1:${port}/`, ...proxied] : proxied;
  }

  /**
   * What a refusal means, where the view is more than just silent.
   * @param {unknown} status a server's number, or the kernel's own words
   */
  function cureFor(status) {
    if (typeof status === "string") return status;
    const ask = "This cannot be clicked yet. Ask whoever looks after this Jupyter server to";
    if (status === 404) return `${ask} install jupyter-server-proxy.`;
    if (status === 421) return `${ask} add ${location.hostname} to MATCHBOX_LAB_HOSTS.`;
    return undefined;
  }

  /**
   * Makes each picture with more than `MAX_TAB_STOPS` spots a single Tab stop: the spot that has the
   * focus, or else the first. The arrow keys move between its spots.
   * @param {Element} view
   */
  function limitTabStops(view) {
    for (const figure of view.querySelectorAll(".mbl-figure")) {
      const spots = [...figure.querySelectorAll("button")];
      if (spots.length <= MAX_TAB_STOPS) continue;
      const current = spots.find((spot) => spot === document.activeElement) ?? spots[0];
      for (const spot of spots) spot.tabIndex = spot === current ? 0 : -1;
      current.ariaDescription = "Use the arrow keys to move.";
    }
  }

  /**
   * The nearest other spot of the same picture in a direction. One that is in line is preferred.
   * @param {Element} origin
   * @param {number[]} direction a unit vector
   */
  function findNextSpot(origin, [right, down]) {
    const start = origin.getBoundingClientRect();
    const candidates = [...(origin.parentElement?.querySelectorAll("button") ?? [])].map((spot) => {
      const { x, y, width, height } = spot.getBoundingClientRect();
      const [dx, dy] = [x + width / 2 - start.x - start.width / 2, y + height / 2 - start.y - start.height / 2];
      const [forward, sideways] = [dx * right + dy * down, Math.abs(dx * down + dy * right)];
      return { spot, forward, distance: forward + 4 * sideways };
    });
    return candidates.filter(({ forward }) => forward > 1).sort((one, other) => one.distance - other.distance)[0]?.spot;
  }

  /** @param {HTMLElement} root */
  function connect(root) {
    const [view, note] = root.children;
    const onlyAPicture = (root.dataset.note ??= note.textContent ?? "");
    const { port = "", token, proof } = root.dataset;
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    const listening = new AbortController();
    const { signal } = listening;
    /** @type {Request[]} */
    let queue = [];
    /** @type {Request | undefined} */
    let sending;
    let urls = addresses(port);
    let [version, html, timer, beats, triesLeft] = [0, "", 0, 0, 0];
    let pressed = { action: "", className: "", byKeyboard: false };
    root.dataset.state = "waiting";

    /**
     * @param {{request?: Request, leaving?: boolean, wake?: boolean}} message
     * @returns {Promise<Reply | null>}
     */
    async function post(message) {
      if (inPage) return message.request ? inPage.ask(root.dataset.view ?? "", message.request) : null;
      let status;
      for (const url of urls) {
        const xsrf = url.startsWith("/") && document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
        const response = await fetch(url, {
          method: "POST",
          headers: xsrf ? { "X-XSRFToken": xsrf } : {},
          body: JSON.stringify({ token, ...message }),
          keepalive: "leaving" in message,
        }).catch(() => null);
        const answer = await response?.json().catch(() => null);
        if (response?.ok && answer?.proof === proof) {
          urls = [url];
          if (answer.excuse && "request" in message) throw new Error("not now", { cause: answer.excuse });
          return answer.reply;
        }
        // Beside the kernel, the proxy is only a second try, and its refusal explains nothing.
        if (urls.length === 1) status = response?.status;
      }
      throw new Error("the kernel does not answer", { cause: status });
    }

    /**
     * The focus must not fall out to the notebook, where a key press could edit cells.
     * @param {string | null} action what had the focus, if it was a button
     * @param {boolean} isStill
     */
    function keepFocus(action, isStill) {
      const buttons = [...view.querySelectorAll("button")].filter((each) => !each.disabled);
      /** @param {string | null} wanted */
      const named = (wanted) => buttons.find((each) => each.dataset.action === wanted);
      const alike = buttons.find((each) => each.className === pressed.className);
      const next = pressed.byKeyboard && isStill ? (named(pressed.action) ?? alike ?? buttons[0]) : undefined;
      (named(action) ?? next ?? root).focus({ preventScroll: true });
    }

    /** @param {Reply} reply */
    function show(reply) {
      version = reply.version;
      triesLeft = TRIES;
      if (reply.html !== html) {
        const focused = root.contains(document.activeElement) ? document.activeElement : null;
        const action = focused?.getAttribute("data-action") ?? null;
        const template = document.createElement("template");
        template.innerHTML = html = reply.html;
        morph(view, template.content);
        if (focused && !focused.matches("input, summary")) keepFocus(action, reply.pause === null);
        limitTabStops(view);
      }
      root.dataset.state = reply.pause === null && queue.length === 0 ? "ready" : "waiting";
      clearTimeout(timer);
      if (reply.pause === null) return;
      const skip = reply.skippable && calm.matches;
      timer = window.setTimeout(() => send({ kind: skip ? "skip" : "step" }), skip ? 0 : reply.pause);
    }

    /**
     * Requests go one at a time, so that their answers cannot overtake each other.
     * @param {Request} request
     */
    async function send(request) {
      queue = [...queue.filter((waiting) => waiting.kind !== request.kind || waiting.id !== request.id), request];
      if (sending) return;
      try {
        while ((sending = queue.shift())) {
          // Should a click arrive both times, its version lets it count only once.
          const message = { request: sending };
          const wasAnswering = triesLeft === TRIES;
          const reply = await post(message).catch((error) => (wasAnswering ? post(message) : Promise.reject(error)));
          if (reply && !signal.aborted) show(reply);
          // Another view may have been waiting for this, as a conclusion waits for games.
          if (sending.kind !== "look" && reply?.pause === null) {
            document.dispatchEvent(new Event("mbl-changed"));
          }
        }
      } catch (error) {
        if (signal.aborted) return;
        clearTimeout(timer);
        [queue, sending] = [[], undefined];
        triesLeft -= 1;
        const words = cureFor(error instanceof Error && error.cause) ?? onlyAPicture;
        if (note.textContent !== words) note.textContent = words;
        root.dataset.state = "gone";
      }
    }

    function refresh() {
      if (root.dataset.state === "ready" && !sending) send({ kind: "look" });
    }

    function leave() {
      if (root.dataset.state !== "gone" || triesLeft > 0) post({ leaving: true }).catch(() => {});
    }

    /** An output that has left the page may have been folded away, and not removed. */
    function waitForReturn() {
      listening.abort();
      clearTimeout(timer);
      clearInterval(heartbeat);
      root.dataset.state = "waiting";
      const watcher = new IntersectionObserver(() => {
        if (!root.isConnected) return;
        watcher.disconnect();
        connect(root);
      });
      watcher.observe(root);
    }

    const heartbeat = setInterval(() => {
      const { top, bottom } = root.getBoundingClientRect();
      const inSight = bottom > 0 && top < innerHeight && !document.hidden;
      if (!root.isConnected) {
        leave();
        waitForReturn();
      } else if (root.dataset.state === "gone") {
        if (inSight && (triesLeft > 0 || ++beats % 3 === 0)) send({ kind: "look" });
      } else if (inSight) refresh();
      else if (++beats % 10 === 0) post({}).catch(refresh);
    }, 2000);

    root.addEventListener("click", (event) => {
      if (root.dataset.state === "gone") {
        note.scrollIntoView({ block: "nearest" });
        // A resting kernel wakes for this, and not for a view that is merely in sight.
        post({ wake: true }).catch(() => {});
        triesLeft = TRIES - 1;
        send({ kind: "look" });
        return;
      }
      const button = event.target instanceof Element && event.target.closest("button");
      if (!button || sending?.kind === "click" || queue.some(({ kind }) => kind === "click")) return;
      const { className, dataset: { action = "" } } = button;
      // Quick clicks on Next all count. But the second half of a double click must not undo the
      // first, or land on whatever has just taken its place.
      const mayRepeat = button.matches(".mbl-buttons :not([aria-pressed], .mbl-move)");
      if (event.detail === 2 && !(mayRepeat && action === pressed.action)) return;
      pressed = { action, className, byKeyboard: event.detail === 0 };
      root.dataset.state = "waiting";
      send({ kind: "click", id: action, version });
    }, { signal });
    root.addEventListener("input", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || root.dataset.state === "gone") return;
      root.dataset.state = "waiting";
      send({ kind: "slide", id: target.dataset.slider, stop: target.valueAsNumber });
    }, { signal });
    root.addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
      const forNotebook = ctrlKey || metaKey || altKey || /^(Escape|F\d+)$/.test(key) || (shiftKey && key === "Enter");
      // JupyterLab leaves the keys alone if what has the focus is marked like this.
      if (target instanceof Element) target.toggleAttribute("data-lm-suppress-shortcuts", !forNotebook);
      const direction = DIRECTIONS[key];
      if (direction && !forNotebook && target instanceof Element && target.matches(".mbl-spot")) {
        event.preventDefault();
        findNextSpot(target, direction)?.focus();
        limitTabStops(view);
      }
      // VS Code acts on every key that reaches the window: there, X would cut the cell.
      if (!forNotebook && !inPage) event.stopPropagation();
    }, { signal, capture: true });
    document.addEventListener("mbl-changed", refresh, { signal });
    window.addEventListener("pagehide", leave, { signal });
    send({ kind: "look" });
  }

  function connectAll() {
    const beside = document.currentScript?.previousElementSibling;
    for (const root of [beside, ...document.querySelectorAll(".mbl-live")]) {
      if (root instanceof HTMLElement && (root.dataset.proof || root.dataset.view) && !root.dataset.state) connect(root);
    }
  }

  if (inPage) inPage.connect = connectAll;
  connectAll();
})();
