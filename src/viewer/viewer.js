// The session being watched: its stream, its controls' state, and the changes made to it.

import { get, send } from "./api.js";
import { Board } from "./board.js";
import { contains } from "./camera.js";
import { asCurl } from "./curl.js";
import { element, setText, showProblem } from "./dom.js";
import { forgetHistory, showFigures } from "./figures.js";
import { label } from "./session-list.js";
import { watch } from "./stream.js";

/** @typedef {import("./api.js").Session} Session */
/** @typedef {import("./api.js").Call} Call */

export const RATES = [1, 2, 5, 10, 20, 30, 60, 120, 300, 1000, 10_000];
/** A world up to this size is always streamed whole; a larger one by the window in sight. */
const SMALL_WORLD = 256 * 256;
const WINDOW_MARGIN = 64;
const MOST_FPS = 30;
const CELLS_A_SECOND = 2 ** 25;
/** How long the camera must rest before the stream follows it. */
const SETTLE_MS = 120;

export class Viewer {
  /** @type {Session | null} */
  session = null;
  board = new Board(element("board", HTMLCanvasElement), () => {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#followCamera(), SETTLE_MS);
  });
  #settling = 0;
  #stream = new AbortController();
  #window = { x: 0, y: 0, width: 0, height: 0 };
  /** The call that created this session, and the latest that changed it. @type {{creation?: Call, change?: Call}} */
  #calls = {};
  /** Changes go one at a time, so that they apply in the order made. @type {Promise<unknown>} */
  #changing = Promise.resolve();

  /** @param {string} id @param {Call} [creation] */
  async open(id, creation) {
    /** @type {Session} */
    const session = await get(`/sessions/${encodeURIComponent(id)}?format=none`);
    [this.session, this.#calls] = [session, { creation }];
    Object.assign(this.board, { cursor: null, stroke: null });
    this.board.show(session.bounds, "");
    this.board.camera.fit({ width: session.width, height: session.height });
    forgetHistory();
    this.#describe(session);
    this.#showCurl();
    this.#subscribe(session);
  }

  /** @param {string} method @param {string} route @param {(session: Session) => object} body */
  change(method, route, body) {
    const change = async () => {
      if (!this.session) return;
      const call = { method, path: `/sessions/${this.session.id}${route}`, body: body(this.session) };
      const { x, y, width, height } = this.#window;
      const response = await send({ ...call, path: `${call.path}?format=packed&window=${x},${y},${width},${height}` });
      this.#calls.change = call;
      this.#showCurl();
      this.#show(await response.json());
    };
    return (this.#changing = this.#changing.then(change, change));
  }

  /** @param {Session} session */
  #subscribe({ id, width, height }) {
    this.#stream.abort();
    this.#stream = new AbortController();
    const shown =
      width * height <= SMALL_WORLD ? { x: 0, y: 0, width, height } : this.board.camera.visible(WINDOW_MARGIN);
    this.#window = shown;
    const fps = Math.min(MOST_FPS, Math.ceil(CELLS_A_SECOND / (shown.width * shown.height)));
    const path = `/sessions/${id}/events?format=packed&fps=${fps}&window=${shown.x},${shown.y},${shown.width},${shown.height}`;
    /** @param {Error} error */
    const ended = (error) => {
      showStatus("Ended", false);
      showProblem(error);
    };
    watch(
      path,
      { board: (session) => this.#show(session), interrupted: () => showStatus("Reconnecting", false), ended },
      this.#stream.signal,
    );
  }

  #followCamera() {
    if (!this.session || this.session.width * this.session.height <= SMALL_WORLD) return;
    const wanted = this.board.camera.visible(WINDOW_MARGIN);
    const wasteful = this.#window.width * this.#window.height > 3 * wanted.width * wanted.height;
    if (wasteful || !contains(this.#window, this.board.camera.visible(0))) this.#subscribe(this.session);
  }

  /** @param {Session} session */
  #show(session) {
    // An event that was on its way may be older than the answer to a change.
    const held = this.session;
    if (held?.id !== session.id || (session.revision - held.revision || session.generation - held.generation) < 0)
      return;
    this.session = session;
    this.board.show(session.bounds, session.packed ?? "");
    this.#describe(session);
  }

  /** @param {Session} session */
  #describe(session) {
    const { width, height, topology, rule, paused, rate, behind } = session;
    showFigures(session);
    showStatus(paused ? "Paused" : behind ? "Catching up" : "Live", true);
    setText("title", `${label(session)} · ${width} × ${height} ${topology} · ${rule}`);
    setText("play", paused ? "Play" : "Pause");
    setText("rate", `${rate.toLocaleString()}/s`);
    const speed = element("speed", HTMLInputElement);
    if (!speed.matches(":active")) speed.valueAsNumber = RATES.findLastIndex((step) => step <= rate);
  }

  #showCurl() {
    const { creation, change } = this.#calls;
    const read = { method: "GET", path: `/sessions/${this.session?.id}?format=rows` };
    setText("curl", [creation, change, read].flatMap((call) => (call ? [asCurl(call)] : [])).join("\n\n"));
  }
}

/** @param {string} text @param {boolean} connected */
function showStatus(text, connected) {
  setText("status", text);
  element("status", HTMLElement).dataset.connected = String(connected);
}
