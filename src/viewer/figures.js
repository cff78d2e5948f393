// The figures above the board, with the population's sparkline.

import { element, freshContext, setText } from "./dom.js";

const REMEMBERED = 240;

/** @type {number[]} */
let history = [];
let plotted = "";

export function forgetHistory() {
  [history, plotted] = [[], ""];
}

/** @param {import("./api.js").Session} session */
export function showFigures({ revision, generation, period, population }) {
  setText("generation", generation.toLocaleString());
  setText("period", period?.toLocaleString() ?? "–");
  setText("population", population.toLocaleString());
  if (plotted === `${revision}-${generation}`) return;
  plotted = `${revision}-${generation}`;
  history = [...history.slice(1 - REMEMBERED), population];
  drawSparkline(element("sparkline", HTMLCanvasElement));
}

/** @param {HTMLCanvasElement} canvas */
function drawSparkline(canvas) {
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
