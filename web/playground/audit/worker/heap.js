/** The memory of the WebAssembly module. Its addresses and sizes arrive as signed numbers. */
export class Heap {
  /** Both are replaced by the module's own, which exist only after its imports do. */
  memory = new WebAssembly.Memory({ initial: 0 });
  /** @type {(size: number) => number} */
  malloc = () => 0;

  /** Good until the memory next grows. */
  get view() {
    return new DataView(this.memory.buffer);
  }

  /** @param {number} address @param {number} [size] Up to the next NUL, if absent. */
  bytes(address, size) {
    const rest = new Uint8Array(this.memory.buffer, address >>> 0);
    return rest.subarray(0, size === undefined ? rest.indexOf(0) : size >>> 0);
  }

  /** @param {number} address @param {number} [size] */
  text(address, size) {
    return decoder.decode(this.bytes(address, size));
  }

  /** @param {number} size */
  allocate(size) {
    const address = size < 2 ** 32 - 1 ? this.malloc(size + 1) >>> 0 : 0;
    if (!address) throw new Error("out of memory");
    return address;
  }

  /** The address of a new C string. @param {string} text */
  keep(text) {
    const bytes = encoder.encode(`${text}\0`);
    const address = this.allocate(bytes.length);
    this.bytes(address, bytes.length).set(bytes);
    return address;
  }
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
