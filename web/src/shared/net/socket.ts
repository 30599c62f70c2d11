import type { ClientFrame, ServerFrame } from "../../generated/protocol";

const HEARTBEAT_MS = 3000;
const PATIENCE_MS = 4000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 3000;
const UNAUTHORIZED = 4401;

interface Listener {
  frame(frame: ServerFrame): void;
  lost(): void;
  refused(): void;
}

export interface LiveSocket {
  send(frame: ClientFrame): void;
  /** Reconnects and sends the hello again, even after the server has refused the token. */
  restart(): void;
}

/** A socket that keeps itself open. Each connection starts with the frames of `greeting`. */
export function keepOpen(path: string, greeting: () => ClientFrame[], listener: Listener): LiveSocket {
  let socket: WebSocket | null = null;
  let delay = FIRST_RETRY_MS;
  let retry = 0;
  let deadline = 0;
  let ended = false;

  function send(frame: ClientFrame) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(frame));
  }

  function stopWaiting() {
    clearTimeout(deadline);
    deadline = 0;
  }

  // A dead socket can take minutes to report that it closed, so abandon it without waiting.
  function hangUp() {
    stopWaiting();
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
  }

  function drop(code?: number) {
    hangUp();
    ended = code === UNAUTHORIZED;
    if (ended) return listener.refused();
    listener.lost();
    retry = setTimeout(open, delay * (0.75 + Math.random() / 2));
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }

  function open() {
    clearTimeout(retry);
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
    deadline = setTimeout(() => drop(), 2 * PATIENCE_MS);
    socket.onopen = () => greeting().forEach(send);
    socket.onclose = (event) => drop(event.code);
    socket.onmessage = (event) => {
      stopWaiting();
      const frame: ServerFrame = JSON.parse(event.data);
      if (frame.type === "snapshot") delay = FIRST_RETRY_MS;
      listener.frame(frame);
    };
  }

  function ping() {
    if (!socket || deadline) return;
    send({ type: "ping" });
    deadline = setTimeout(() => drop(), PATIENCE_MS);
  }

  function wake() {
    if (ended || document.hidden) return;
    if (socket) ping();
    else open();
  }

  setInterval(ping, HEARTBEAT_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  // Going offline only reconnects, since the DM's own computer can still reach the server.
  addEventListener("offline", () => socket && drop());
  open();
  return {
    send,
    restart() {
      hangUp();
      ended = false;
      open();
    },
  };
}
