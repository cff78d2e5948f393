// The figures above the board, with the population's sparkline.

import { element, freshContext, setText } from "./dom.js";

const REMEMBERED = 240;
/** Pixels above and below the line, so that its stroke is not cut. */
const MARGIN = 2;

/** @param {import("./viewer.js").Viewer} viewer */
export function showFigures(viewer) {
  const sparkline = element("sparkline", HTMLCanvasElement);
  /** @type {number[]} */
  let history = [];
  let plotted = "";
  viewer.addEventListener("open", () => {
    history = [];
    plotted = "";
    for (const id of ["generation", "period", "population"]) setText(id, "–");
    freshContext(sparkline);
  });
  viewer.onUpdate(({ shown, past }) => {
    const { revision, generation, period } = shown;
    const population = shown.population ?? BigInt(shown.population_exact ?? 0);
    setText("generation", generation.toLocaleString());
    setText("period", period?.toLocaleString() ?? "–");
    setText("population", population.toLocaleString());

    const version = `${revision}-${generation}`;
    if (past.wanted !== null || version === plotted) return;
    plotted = version;
    history = [...history, Number(population)].slice(-REMEMBERED);
    drawSparkline(sparkline, history);
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} history
 */
function drawSparkline(canvas, history) {
  const context = freshContext(canvas);
  const least = Math.min(...history);
  const most = Math.max(...history);
  context.beginPath();
  history.forEach((population, index) => {
    const height = most === least ? 0.5 : (population - least) / (most - least);
    const across = index / Math.max(history.length - 1, 1);
    const down = (1 - height) * (canvas.clientHeight - 2 * MARGIN);
    context.lineTo(across * canvas.clientWidth, MARGIN + down);
  });
  context.strokeStyle = getComputedStyle(canvas).color;
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  context.stroke();
}
