// Packs the module, installs it outside the checkout, and uses it as the manual does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { ov } from "./library.js";

const folder = mkdtempSync(join(tmpdir(), "overlap2d-package-"));
const [built, app] = ["built", "app"].map((name) => join(folder, name));
after(() => rmSync(folder, { recursive: true }));

function run(program, ...words) {
  const env = { ...process.env, npm_config_cache: join(folder, "cache") };
  const ran = spawnSync(program, words, { cwd: app, env, encoding: "utf8" });
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
  return ran.stdout;
}

const TYPED = `
import { World, circle, relate, type Body, type Relation, type Shape } from "overlap2d";
import { ShapeIndex, roundedBox, sweep, type Impact, type Touch } from "overlap2d";
declare global { interface URL {} } // from the DOM's types or Node's, both slow to load
const dot: Shape = circle({ x: 0, y: 0 }, 1);
const word: Relation = relate(dot, dot);
const world = new World<string>();
const body: Body<string> = world.add({ shape: dot }, word);
// @ts-expect-error
const wrongUser: number = world.update()[0].a.user;
// @ts-expect-error
const wrongWord: "apart" = relate(dot, dot);
// @ts-expect-error
world.step({ axes: "z" });
const touches: Touch<string>[] = world.slide(body, { x: 1, y: 0 }).touches;
const nearest: string | undefined = world.nearest(dot, { ignored: body })?.body.user;
// @ts-expect-error
const certain: Impact = sweep(roundedBox({ x: 0, y: 0 }, 2, 2, 1), { x: 1, y: 0 }, dot);
// @ts-expect-error
new ShapeIndex().pairs({ meeting: "edges" });
`;

test("the packed module runs its manual's examples, and has types", () => {
  mkdirSync(app);
  cpSync(join(process.argv[2], "site/bindings"), join(built, "site/bindings"), { recursive: true });
  run(fileURLToPath(new URL("../../bindings/js/pack", import.meta.url)), built);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", join(built, `overlap2d-${ov.version()}.tgz`));
  rmSync(built, { recursive: true });

  const manual = readFileSync(join(app, "node_modules/overlap2d/README.md"), "utf8");
  const example = Array.from(manual.matchAll(/```js\n([^`]*)```/g), ([, code]) => code).join("");
  const promised = [...example.matchAll(/; \/\/ (.*\n)/g)].map((match) => match[1]);
  assert.equal(promised.length, 4);
  writeFileSync(join(app, "example.js"), example);
  assert.equal(run(process.execPath, "example.js"), promised.join(""));

  writeFileSync(join(app, "typed.ts"), TYPED);
  const flags = "--strict --noEmit --skipDefaultLibCheck --module nodenext --lib es2022";
  run(process.env.TSC, ...flags.split(" "), "typed.ts");
});
