import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { skipAll } from "../support/skip.js";
import { checkCaseFile } from "./library.js";

const path = join(process.argv[3], "relate/jts.tsv");
if (!existsSync(path)) skipAll(`${path} is absent`);

test("the JTS cases", () => assert.equal(checkCaseFile(path), 168));
