// Usage: node validate.js MODEL...
// Prints, as JSON, how many errors of each code Khronos's validator finds in each model.
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import validator from "gltf-validator";

const counts = {};
for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(await readFile(path), {
    maxIssues: 0,
    externalResourceFunction: (uri) => readFile(join(dirname(path), decodeURIComponent(uri))),
  });
  counts[path] = {};
  for (const { code } of issues.messages.filter(({ severity }) => severity === 0)) {
    counts[path][code] = (counts[path][code] ?? 0) + 1;
  }
}
console.log(JSON.stringify(counts));
