// Restores the scroll position after a reload. The browser's own way counts pixels, and fails
// because outputs get their heights later. This remembers which element was at the top.

/* global queryAll */
/* exported holdScrollPosition */
/** Holds the remembered position until the student scrolls, or the returned function is called. */
function holdScrollPosition() {
  const SAVE_DELAY_MS = 100;
  const [main] = queryAll(document, "main");
  /** @type {{index: number, top: number} | undefined} */
  const anchor = history.state?.anchor;
  const holding = new AbortController();
  let saveTimer = 0;

  function saveAnchor() {
    const index = [...main.children].findIndex((child) => child.getBoundingClientRect().bottom > 0);
    history.replaceState({ anchor: { index, top: main.children[index]?.getBoundingClientRect().top } }, "");
  }

  function scrollToAnchor() {
    const element = anchor && main.children[anchor.index];
    if (element && !holding.signal.aborted) scrollBy(0, element.getBoundingClientRect().top - anchor.top);
  }

  const observer = new ResizeObserver(scrollToAnchor);
  observer.observe(main);
  holding.signal.onabort = () => observer.disconnect();
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => holding.abort(), { signal: holding.signal });
  addEventListener("scroll", () => {
    clearTimeout(saveTimer);
    if (!anchor || holding.signal.aborted) saveTimer = window.setTimeout(saveAnchor, SAVE_DELAY_MS);
  });
  return () => (scrollToAnchor(), holding.abort());
}
