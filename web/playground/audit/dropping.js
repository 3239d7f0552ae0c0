// Takes the files and folders that are dropped on the page.

/** @param {FileSystemDirectoryEntry} folder */
async function* entriesIn(folder) {
  const reader = folder.createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    yield* batch.filter(({ name }) => !name.startsWith("."));
  }
}

/** @param {FileSystemEntry} entry @param {Map<string, File>} files */
async function gather(entry, files) {
  if (entry.isDirectory) {
    const folder = /** @type {FileSystemDirectoryEntry} */ (entry);
    for await (const inner of entriesIn(folder)) await gather(inner, files);
  } else {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => leaf.file(resolve, reject));
    files.set(entry.fullPath.slice(1), file);
  }
}

/** @param {DataTransfer} transfer */
async function filesIn(transfer) {
  // The transfer is emptied as soon as its event is over.
  const dropped = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  /** @type {Map<string, File>} */
  const files = new Map();
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await gather(entry, files);
    else if (file) files.set(file.name, file);
  }
  return files;
}

/**
 * The whole page is the target while `tab` shows, since a miss would make the browser leave it.
 * @param {HTMLElement} tab Has the class `dragging` while files are held over the page.
 * @param {(files: Promise<Map<string, File>>) => void} take
 */
export function acceptDrops(tab, take) {
  /** An element is entered before the last one is left. @type {?EventTarget} */
  let hovered = null;
  /**
   * @param {"dragenter" | "dragover" | "dragleave" | "drop"} type
   * @param {(transfer: DataTransfer, target: ?EventTarget) => void} act
   */
  function on(type, act) {
    document.addEventListener(type, (event) => {
      if (!tab.offsetParent || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      act(event.dataTransfer, event.target);
      tab.classList.toggle("dragging", hovered !== null);
    });
  }
  on("dragenter", (_, target) => (hovered = target));
  on("dragover", (transfer) => (transfer.dropEffect = "copy"));
  on("dragleave", (_, target) => (hovered = target === hovered ? null : hovered));
  on("drop", (transfer) => {
    hovered = null;
    take(filesIn(transfer));
  });
}
