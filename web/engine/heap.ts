/**
 * Python's heap is kept within 2 GiB. Pyodide would let it grow to 4, but reads an address above 2 GiB as negative:
 * downloads and replies then hold other memory, with no error, and micropip and compiled libraries fail to load.
 */

const MOST_BYTES = 2 ** 31;
const PAGE_BYTES = 2 ** 16;

/** Refuse to grow past the limit, just as a browser that is short of memory does. Python raises a MemoryError. */
export function limitHeap(memory: WebAssembly.Memory): void {
  memory.grow = (pages) => {
    if (memory.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("The heap is full.");
    return WebAssembly.Memory.prototype.grow.call(memory, pages);
  };
}
