// Creates a session and draws its event stream.

const server = new URLSearchParams(location.search).get("server") ?? "http://localhost:8080";
const context = /** @type {CanvasRenderingContext2D} */ (document.querySelector("canvas")?.getContext("2d"));

/** @param {{generation: number, points: [number, number][]}} session */
function draw({ generation, points }) {
  context.clearRect(0, 0, 640, 400);
  for (const [x, y] of points) context.fillRect(x * 5, y * 5, 4, 4);
  document.querySelector("output")?.replaceChildren(`generation ${generation}`);
}

/** @param {string} id */
function watch(id) {
  const events = new EventSource(`${server}/sessions/${id}/events?format=points&fps=20`);
  events.addEventListener("board", (event) => draw(JSON.parse(event.data)));
  // EventSource reconnects by itself only after a dropped connection. After an error status, such as 502, it gives up.
  events.addEventListener("error", () => {
    events.close();
    setTimeout(() => start(id), 1000);
  });
}

/** Watches the session `id` if it still exists, and else a new one. @param {string} [id] */
async function start(id) {
  const body = JSON.stringify({ random: { density: 0.3 }, width: 128, height: 80, rate: 20, ttl_seconds: 600 });
  try {
    let response = id ? await fetch(`${server}/sessions/${id}?format=none`) : undefined;
    if (!response || response.status === 404) {
      response = await fetch(`${server}/sessions?format=none`, { method: "POST", body });
    }
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    watch((await response.json()).id);
  } catch (error) {
    document.querySelector("output")?.replaceChildren(`${error}; trying again`);
    setTimeout(() => start(id), 1000);
  }
}

start();
