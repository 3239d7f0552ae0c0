// What the paths of dropped files say.

/** Models name images of many kinds, and not all of these can be decoded. */
const IMAGE = /\.(png|jpe?g|tga|bmp|gif|webp|avif|ktx2?|basis|dds|tiff?|exr|hdr|psd)$/i;

/** @param {string} path */
export function nameIn(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {string} path */
export function isImage(path) {
  return IMAGE.test(path);
}

/** @param {string} path */
export function isMendable(path) {
  return /\.(gltf|glb|vrm|obj)$/i.test(path);
}

/**
 * A .gltf names its new buffer after itself, so the name must be one that no browser changes as it
 * saves the file.
 * @param {string} path
 */
export function mendedName(path) {
  const plain = nameIn(path).replace(/^[ .]|[^\p{L}\p{M}\p{N} .()-]/gu, "_");
  return plain.replace(/\.\w+$/, "-mended$&");
}
