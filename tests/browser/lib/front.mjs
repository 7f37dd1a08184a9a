/** Selects the notebook in front. To Playwright, those behind it are visible too. */
export const FRONT = '.jp-NotebookPanel:not([style*="content-visibility: hidden"])';
