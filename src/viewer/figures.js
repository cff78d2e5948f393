// The figures above the board, with the population's sparkline.

import { element, freshContext, setText } from "./dom.js";

const REMEMBERED = 240;

/** @param {import("./viewer.js").Viewer} viewer */
export function showFigures(viewer) {
  const sparkline = element("sparkline", HTMLCanvasElement);
  /** @type {number[]} */
  let history = [];
  let plotted = "";
  viewer.addEventListener("open", () => {
    [history, plotted] = [[], ""];
    for (const id of ["generation", "period", "population"]) setText(id, "–");
    freshContext(sparkline);
  });
  viewer.onUpdate(({ shown: { revision, generation, period, population }, lookingAt }) => {
    setText("generation", generation.toLocaleString());
    setText("period", period?.toLocaleString() ?? "–");
    setText("population", population.toLocaleString());
    if (lookingAt !== null || plotted === `${revision}-${generation}`) return;
    plotted = `${revision}-${generation}`;
    history = [...history.slice(1 - REMEMBERED), population];
    drawSparkline(sparkline, history);
  });
}

/** @param {HTMLCanvasElement} canvas @param {number[]} history */
function drawSparkline(canvas, history) {
  const context = freshContext(canvas);
  const [least, most] = [Math.min(...history), Math.max(...history)];
  context.beginPath();
  history.forEach((population, index) => {
    const height = most === least ? 0.5 : (population - least) / (most - least);
    context.lineTo(
      (index / Math.max(history.length - 1, 1)) * canvas.clientWidth,
      2 + (1 - height) * (canvas.clientHeight - 4),
    );
  });
  Object.assign(context, { strokeStyle: getComputedStyle(canvas).color, lineWidth: 1.5, lineJoin: "round" });
  context.stroke();
}
