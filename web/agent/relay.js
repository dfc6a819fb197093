// Take tool calls from `sable mcp`, if that is what opened this tab. sable/hosts/mcp/tab.py is the other end.

import { place, rememberPlace } from "../storage/tab.js";

/** @import { Engine } from "../engine/client.js" */

const LOOPBACK = "127.0.0.1";
const TAKEN = 4001;

/** @param {Engine} engine @param {Call} call */
export function joinRelay(engine, call) {
  // Only a page that came from this computer, so that no link can point a hosted studio at a local port.
  if (location.hostname !== LOOPBACK) return;
  const given = /^#relay=(\d+\/[\w-]+)$/.exec(location.hash)?.[1];
  // The token leaves the address, which people copy, but stays with the tab for a reload.
  if (given) {
    history.replaceState(null, "", location.pathname);
    rememberPlace({ relay: given });
  }
  const { relay } = place;
  if (!relay) return;

  const socket = new WebSocket(`ws://${LOOPBACK}:${relay}`);
  const send = (/** @type {object} */ message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
  socket.onopen = () => {
    engine.act({ action: "agent", relay: "connected" });
    engine.watchTools((tools) => send({ tools }));
  };
  socket.onmessage = async ({ data }) => {
    const { id, name, input } = JSON.parse(data);
    send({ id, result: await call(name, input) });
  };
  socket.onclose = ({ code }) =>
    engine.act({ action: "agent", relay: code === TAKEN ? "elsewhere" : "gone" });
}
