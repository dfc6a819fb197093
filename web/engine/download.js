// Fetch the runtime's files, failing with a message that names the file and the cause.

/** How long a step may show no sign of life. A slow download is fine as long as bytes keep coming. */
const PATIENCE_S = 30;

/**
 * The result of `step`, or an error if it takes too long.
 * @template T
 * @param {Promise<T>} step
 * @returns {Promise<T>}
 */
export function unlessStalled(step) {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`nothing happened for ${PATIENCE_S} s`));
    const timer = setTimeout(giveUp, PATIENCE_S * 1000);
    step.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * The result of `step`, or its error with `context` in front.
 * @template T
 * @param {string} context
 * @param {Promise<T>} step
 * @returns {Promise<T>}
 */
export async function explained(context, step) {
  try {
    return await step;
  } catch (cause) {
    throw new Error(`${context}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/** @param {URL} url @returns {Promise<any>} */
export function downloadJson(url) {
  const parse = (/** @type {Blob} */ body) => explained("the file is damaged", new Response(body).json());
  return explained(`Could not load ${url}`, receive(url, { cache: "no-cache" }).then(parse));
}

/**
 * A gzipped file, unpacked. Gzip's checksum is what catches a damaged or shortened file.
 * @param {URL} url
 * @param {AbortSignal} signal
 * @param {(count: number) => void} onBytes called with the size of each piece that arrives
 * @returns {Promise<ArrayBuffer>}
 */
export function downloadPacked(url, signal, onBytes) {
  return explained(`Could not load ${url}`, receive(url, { signal }, onBytes).then(gunzip));
}

/** @param {URL} url @param {RequestInit} options @param {(count: number) => void} [onBytes] */
async function receive(url, options, onBytes) {
  const response = await overNetwork(fetch(url, options));
  if (!response.ok || !response.body) throw new Error(`the server answered HTTP ${response.status}`);
  const reader = response.body.getReader();
  const pieces = [];
  for (;;) {
    const { done, value } = await overNetwork(reader.read());
    if (done) return new Blob(pieces);
    pieces.push(value);
    onBytes?.(value.length);
  }
}

/**
 * @template T
 * @param {Promise<T>} step
 */
function overNetwork(step) {
  return explained("the network failed", unlessStalled(step));
}

/** @param {Blob} packed */
async function gunzip(packed) {
  try {
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (cause) {
    // The browser's own message here is "Failed to fetch", which points the wrong way.
    throw new Error("the file is damaged", { cause });
  }
}
