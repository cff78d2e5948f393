// Creates a session and draws its event stream.

const server = new URLSearchParams(location.search).get("server") ?? "http://localhost:8080";
const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));

/** @param {{generation: number, points: [number, number][]}} session */
function draw({ generation, points }) {
  context.clearRect(0, 0, 640, 400);
  for (const [x, y] of points) context.fillRect(x * 5, y * 5, 4, 4);
  document.querySelector("output")?.replaceChildren(`generation ${generation}`);
}

async function main() {
  const body = JSON.stringify({ random: { density: 0.3 }, width: 128, height: 80, rate: 20, ttl_seconds: 600 });
  const { id } = await (await fetch(`${server}/sessions?format=none`, { method: "POST", body })).json();
  const events = new EventSource(`${server}/sessions/${id}/events?format=points&fps=20`);
  events.addEventListener("board", (event) => draw(JSON.parse(event.data)));
  events.addEventListener("deleted", () => events.close());
}

main();
