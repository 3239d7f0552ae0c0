/// <reference lib="webworker" />
/* global FileReaderSync */
// Puts the dropped files in the library's memory, as a model names them.
import { isImage, nameIn } from "./names.js";
/** @import { Heap } from "./heap.js" */

const BLOCK_SIZE = 1 << 24; // so that a large file is never in memory twice

/** @param {string} path */
function withoutDots(path) {
  const steps = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return steps.join("/");
}

export class DroppedFiles {
  /** Whether a file of each name that was asked for was there. @type {Map<string, boolean>} */
  sought = new Map();
  /** @type {Map<File, number>} */
  addresses = new Map();

  /** @param {Heap} heap @param {Map<string, File>} files By their paths. */
  constructor(heap, files) {
    this.heap = heap;
    this.files = files;
  }

  /** The names that the model refers to in vain. */
  get absent() {
    return [...this.sought].filter(([, found]) => !found).map(([name]) => name);
  }

  /** The first of them that is needed. A check goes on without images. */
  get missing() {
    return this.absent.find((name) => !isImage(name));
  }

  /**
   * A file that was dropped without its folder may be from any.
   * @param {string} modelPath @param {string} reference From the model's folder.
   */
  find(modelPath, reference) {
    const path = withoutDots(`${modelPath}/../${reference}`);
    const name = nameIn(path);
    const file = this.files.get(path) ?? this.files.get(name);
    if (!this.sought.get(name)) this.sought.set(name, Boolean(file));
    return file;
  }

  /** The address of the file's bytes. @param {File} file */
  load(file) {
    const known = this.addresses.get(file);
    if (known) return known;
    const address = this.heap.allocate(file.size);
    for (let at = 0; at < file.size; at += BLOCK_SIZE) {
      const block = new FileReaderSync().readAsArrayBuffer(file.slice(at, at + BLOCK_SIZE));
      this.heap.bytes(address + at, block.byteLength).set(new Uint8Array(block));
    }
    this.addresses.set(file, address);
    return address;
  }
}
