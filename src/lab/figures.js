// Keeps the labels in pictures legible on a narrow screen: a picture scrolls rather than shrinks further.

/* global queryAll */
/* exported frameFigures, offerFitButtons */
/** Puts each picture in `html` in a frame that scrolls, and has the picture's minimum width. @param {string} html */
function frameFigures(html) {
  const MIN_LABEL_PX = 9;
  const PAGE_MARGINS_PX = 48;

  /** In the picture's own pixels; `Infinity` if it has no text. @param {string} svg */
  function findSmallestFont(svg) {
    const scales = [1];
    let smallest = Infinity;
    for (const [token, groupAttributes, fontSize] of svg.matchAll(/<g\b([^>]*)>|<\/g>|<text [^>]*?font-size="([\d.]+)/g)) {
      if (token === "</g>") scales.shift();
      else if (fontSize) smallest = Math.min(smallest, scales[0] * Number(fontSize));
      else scales.unshift(scales[0] * Number(groupAttributes.match(/scale\(([\d.]+)/)?.[1] ?? 1));
    }
    return smallest;
  }

  const framed = html.replace(/<div class="mbl-figure"><img [^>]*?width="(\d+)"[^>]*? src="data:image\/svg\+xml;base64,([^"]*)".*?<\/div>/gs, (figure, width, base64) => {
    const minWidth = Math.ceil(width * Math.min(1, MIN_LABEL_PX / findSmallestFont(atob(base64))));
    // What scrolls must be within reach of the keyboard.
    return `<div class="pan" style="--min-width:${minWidth}px"${minWidth > innerWidth - PAGE_MARGINS_PX ? ' tabindex="0"' : ""}>${figure}</div>`;
  });
  return framed.replaceAll('class="mbl-wide"', '$& tabindex="0"');
}

/** Shows a cell's button "Show the whole picture" while one of its pictures scrolls. */
function offerFitButtons() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const [button] = queryAll(target.parentElement ?? target, ".fit");
      if (button.ariaPressed === "false") button.hidden = !queryAll(target, ".pan").some((frame) => frame.scrollWidth > frame.clientWidth + 1);
    }
  });
  for (const button of queryAll(document, ".fit")) {
    button.onclick = () => (button.ariaPressed = String(button.ariaPressed === "false"));
    for (const output of queryAll(button.parentElement ?? button, ".output")) observer.observe(output);
  }
}
