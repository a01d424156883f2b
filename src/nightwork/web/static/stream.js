// Follows the server's stream, and says so when the connection is lost.

const SILENCE_MS = 12000; // The server sends a heartbeat every five seconds.
const RETRY_MS = 1000;

export function follow(area, onState, lostText) {
  const banner = document.getElementById("link-state");
  let source, timer;

  function connect() {
    source?.close();
    clearTimeout(timer);
    // A browser allows a server only six connections, so a page that is out of sight gives its own up.
    if (document.hidden) return;
    source = new EventSource(`${area}/stream`);
    source.onmessage = (event) => {
      heard();
      onState(JSON.parse(event.data));
    };
    source.addEventListener("beat", heard);
    source.onerror = lost;
    timer = setTimeout(lost, SILENCE_MS);
  }

  function heard() {
    banner.textContent = "";
    document.body.dataset.connected = "yes";
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE_MS);
  }

  function lost() {
    const wasRefused = source.readyState === EventSource.CLOSED;
    source.close();
    clearTimeout(timer);
    banner.textContent = wasRefused ? "This page was turned away. Its link may have been renewed." : lostText;
    document.body.dataset.connected = "no";
    timer = setTimeout(connect, RETRY_MS);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
}
