// Take tool calls from each `sable mcp` on this computer. sable/hosts/mcp/relay.py is the other end.

import { element } from "../dom.js";
import { place, rememberPlace } from "../storage/tab.js";

/** @import { Client, Delivery } from "../engine/protocol.js" */
/** @import { Studio } from "../page.js" */

const LOOPBACK = "127.0.0.1";
/** Browsers limit how often a page may write to its history. */
const CLAIM_EVERY_MS = 2000;

/** @param {Studio} studio @param {Call} call */
export function joinRelays({ engine, stored, resumeLatest }, call) {
  // Only a page that came from this computer, so that no hosted studio reaches for a local port.
  if (location.hostname !== LOOPBACK || !/^\/(index\.html)?$/.test(location.pathname)) return;
  /** By the relay's port and token. @type {Map<string, { socket: WebSocket, client?: Client }>} */
  const relays = new Map();

  new Worker(new URL("finder.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => {
    for (const address of data.relays) if (!relays.has(address)) join(address);
    if (data.command) showCommand(data.command);
  };
  engine.watchActs((key, words) => stored().then(() => tellAll({ key, stored: words })));
  element("bring-agent", HTMLButtonElement).addEventListener("click", claim);

  /** @param {string} address */
  function join(address) {
    const socket = new WebSocket(`ws://${LOOPBACK}:${address}`);
    relays.set(address, { socket });
    socket.onopen = () => send(socket, { claim: place.claim ?? 0 });
    socket.onclose = () => {
      const known = relays.get(address)?.client;
      relays.delete(address);
      if (known) showClients();
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.delivered) engine.act({ action: "delivered", delivery: message.delivered });
      else if (message.delivery) answer(socket, message);
      else {
        relays.set(address, { socket, client: { name: message.client, here: message.here } });
        showClients();
      }
    };
  }

  /**
   * @param {WebSocket} socket
   * @param {{ name: string, input: unknown, delivery: Delivery, sheet: string | null }} asked
   */
  async function answer(socket, { name, input, delivery, sheet }) {
    if (Date.now() - (place.claim ?? 0) > CLAIM_EVERY_MS) claim();
    await resumeLatest();
    const result = await call(name, input ?? {}, { delivery, sheet });
    send(socket, { key: delivery.key, result, sheet: place.sheet ?? null });
  }

  /** Make this the tab that agents work in. */
  function claim() {
    rememberPlace({ claim: Date.now() });
    tellAll({ claim: place.claim });
  }

  function showClients() {
    engine.act({ action: "agent", clients: [...relays.values()].flatMap(({ client }) => client ?? []) });
  }

  /** @param {object} message */
  function tellAll(message) {
    for (const { socket } of relays.values()) send(socket, message);
  }
}

/** @param {WebSocket} socket @param {object} message */
function send(socket, message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** Put the command that works on this computer into the lines that Connect gives. @param {string} command */
function showCommand(command) {
  element("install", HTMLElement).hidden = true;
  for (const each of document.querySelectorAll("#connect .command"))
    if (each.textContent !== command) each.textContent = command;
}
