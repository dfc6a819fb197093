// Ask the page's own server, again and again, which `sable mcp` relays are running.
//
// This is a worker because a hidden tab's timers may fire only once a minute.

const EVERY_MS = 1000;

async function ask() {
  try {
    const response = await fetch("/agents", { cache: "no-store" });
    if (!response.ok) return close(); // some other server has the page
    postMessage(await response.json());
  } catch {
    // The server goes with its MCP client, and comes back with the next.
  }
  setTimeout(ask, EVERY_MS);
}

ask();
