/** Getting the site's own files. Every download goes through here: the worker makes none. */
import { gunzip } from "./gunzip";
import { site } from "./site";

export { type Example, site } from "./site";

const STALLED_MS = 30_000;

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Download a file of the site. `onBytes` hears the size of each piece as it arrives. */
export async function fetchAsset(path: string, onBytes?: (count: number) => void): Promise<Blob> {
  const content = await download(path, onBytes).catch(() => null);
  // The size also exposes a filter's or a sign-in page that was sent in the file's place.
  if (content?.size === site.sizes[path]) return content;
  throw new Error(`The download of ${fileName(path)} did not finish. Check your connection, then reload the page.`);
}

async function download(path: string, onBytes?: (count: number) => void): Promise<Blob> {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), STALLED_MS);
  let timer = wait();
  try {
    const reader = (await request(path, stalled.signal)).body?.getReader();
    const pieces: BlobPart[] = [];
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      clearTimeout(timer);
      timer = wait();
      pieces.push(piece.value);
      onBytes?.(piece.value.length);
    }
    return new Blob(pieces);
  } finally {
    clearTimeout(timer);
  }
}

/** The single file holds each asset gzipped and in base64, in an element whose id is the asset's path. */
function request(path: string, signal: AbortSignal): Promise<Response> {
  const embedded = document.getElementById(path);
  return embedded ? fetch(`data:;base64,${embedded.textContent}`).then(gunzip) : fetch(path, { signal });
}
