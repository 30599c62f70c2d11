// Runs in each page before its own scripts, and knows what the page still waits for. See patience.py.
(() => {
  // A shorter timer is a pause in typing or tapping. A longer one measures a hand, or the server.
  const PAUSE_MS = 400;
  const [later, cancel] = [setTimeout.bind(window), clearTimeout.bind(window)];
  const sockets = new Set();
  const pauses = new Map();
  const postponed = new Map();
  let requests = 0;
  let hasSent = false;
  let held = null;

  for (const [owner, name] of [
    [window, "fetch"],
    [Response.prototype, "json"],
    [Response.prototype, "blob"],
  ]) {
    const original = owner[name];
    owner[name] = function (...parts) {
      const answer = original.apply(this, parts);
      const done = () => requests--;
      requests++;
      hasSent ||= (parts[1]?.method ?? "GET") !== "GET";
      answer.then(done, done);
      return answer;
    };
  }

  // The server answers a socket's frames in order, so a pong proves that all before it has been answered.
  window.WebSocket = class extends WebSocket {
    pingsAreOurs = [];

    constructor(address) {
      super(address);
      sockets.add(this);
      this.addEventListener("close", () => sockets.delete(this));
      this.addEventListener("message", (event) => {
        if (event.data === '{"type":"pong"}' && this.pingsAreOurs.shift()) event.stopImmediatePropagation();
      });
    }

    get isAwaited() {
      return (
        this.readyState === this.CONNECTING || (this.readyState === this.OPEN && this.pingsAreOurs.length)
      );
    }

    ping(isOurs) {
      if (this.readyState !== this.OPEN) return;
      this.pingsAreOurs.push(isOurs);
      super.send('{"type":"ping"}');
    }

    send(frame) {
      const { type } = JSON.parse(frame);
      if (type === "ping") return this.ping(false);
      if (type === "command" && held) return void held.push(() => this.send(frame));
      hasSent = true;
      super.send(frame);
      this.ping(true);
    }
  };

  const awaitsSocket = () => navigator.onLine && [...sockets].some((socket) => socket.isAwaited);

  window.setTimeout = (act, delay = 0, ...parts) => {
    function run() {
      const isStopped = patience.isClockStopped && delay >= PAUSE_MS;
      if (isStopped || (delay >= patience.standsStillFromMs && awaitsSocket()))
        return void postponed.set(id, later(run, 50));
      clearTimeout(id);
      act(...parts);
    }
    const id = later(run, delay);
    if (delay < PAUSE_MS) pauses.set(id, run);
    return id;
  };

  window.clearTimeout = (id) => {
    cancel(id);
    cancel(postponed.get(id));
    pauses.delete(id);
    postponed.delete(id);
  };

  const moment = (delay) => new Promise((done) => later(done, delay));
  const drawn = () => Promise.race([new Promise(requestAnimationFrame), moment(1000)]).then(() => moment(0));
  const isBusy = () => requests > 0 || pauses.size > 0 || awaitsSocket();

  window.patience = {
    standsStillFromMs: PAUSE_MS,
    isClockStopped: false,

    /** Resolves when the page is at rest, to whether it has sent anything that another page may hear of. */
    async rest([mayHaveNews, seconds]) {
      const deadline = Date.now() + seconds * 1000;
      if (mayHaveNews) for (const socket of sockets) socket.ping(true);
      do {
        while (isBusy() && Date.now() < deadline) {
          const [endPause] = pauses.values();
          endPause?.();
          await moment(endPause ? 0 : 5);
        }
        await drawn();
      } while (isBusy() && Date.now() < deadline);
      const hadSent = hasSent;
      hasSent = false;
      return hadSent;
    },

    holdCommands() {
      held = [];
    },

    releaseCommands() {
      const commands = held;
      held = null;
      for (const send of commands) send();
    },
  };
})();
