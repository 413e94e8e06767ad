// Saves a board's picture. The browser makes the pixels, which spares the WebAssembly module a font and a rasteriser.

import { make } from "../../dom.js";

const PIXELS = 1200;

/**
 * @param {Blob} svg
 * @returns {Promise<Blob>}
 */
async function toPng(svg) {
  const image = make("img", { src: URL.createObjectURL(svg) });
  const refuse = () => Promise.reject(new Error("No PNG could be made. A host's policy must allow img-src blob:."));
  await image
    .decode()
    .catch(refuse)
    .finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PIXELS, Math.round((PIXELS * image.height) / image.width));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/**
 * @param {string} svg
 * @param {string} name It ends in `.svg` or `.png`.
 */
export async function savePicture(svg, name) {
  const drawing = new Blob([svg], { type: "image/svg+xml" });
  const href = URL.createObjectURL(name.endsWith(".png") ? await toPng(drawing) : drawing);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
