/* A picture is drawn when it is first asked for, which can outlast a proxy's patience. Then ask again. */

const MOST_RETRIES = 8;
const RETRY_AFTER_MS = 2000;

for (const frame of document.querySelectorAll(".frame")) {
  const image = frame.querySelector("img");
  const notice = frame.querySelector(".notice");
  const address = image.src;
  let retries = 0;

  const settle = () => {
    image.hidden = image.naturalWidth === 0;
    if (!image.hidden) {
      notice.remove();
    } else if (retries++ < MOST_RETRIES) {
      setTimeout(() => {
        image.loading = "eager"; // A hidden image that is lazy never loads.
        image.src = `${address}?retry=${retries}`;
      }, RETRY_AFTER_MS);
    } else {
      notice.textContent = "The picture could not be fetched. Reload the page to try again.";
    }
  };

  image.addEventListener("load", settle);
  image.addEventListener("error", settle);
  if (image.complete && image.currentSrc) settle();
}
