// usage: node page_test.mjs FOLDER
// Plays FOLDER/index.html as a visitor would, and leaves screenshots in that folder. Frames may
// be far apart on a busy machine, so each test waits for a state that lasts. playground_test.c has
// the rules of the game.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { CONTROL, launch } from "./browser.mjs";

const folder = resolve(process.argv[2]);
const examples = fileURLToPath(new URL("../../examples", import.meta.url));
const browser = await launch();
const { click, down, evaluate, press, until, up } = browser;

const PLAYER = "view.actors[0]";
const rung = name => `[...$("#ladder").children].find(row => row.children[2].textContent === "${name}")`;
const textOf = selector => evaluate(`$("${selector}").textContent`);
const editorText = () => evaluate("character.editor.value");
const place = () => evaluate(`[${PLAYER}.x, ${PLAYER}.y]`);
const pick = name => click(`characters.find(each => each.name === ${JSON.stringify(name)}).tab`);

async function open(path) {
  await browser.open(path);
  await until("view || $('#status').className");
  assert.equal(await textOf("#status"), "This text is running.");
  await until("view");
}

async function playFor(seconds) {
  await until(`view.seconds > ${(await evaluate("view.seconds")) + seconds}`);
}

async function comeToRest() {
  await until(`${PLAYER}.action === "idle" && ${PLAYER}.vx === 0`);
  await playFor(0.02); // What is drawn lags by up to a tick.
}

async function replaceText(text) {
  await evaluate("clearTimeout(typingTimer); $('#status').className = ''");
  await click("character.editor");
  await press("KeyA", { modifiers: CONTROL });
  await browser.paste(text);
  await until("$('#status').className");
  await until("true"); // The next frame shows it.
}

const tests = {
  async "keys move the hero, and the ladder and the canvas follow"() {
    await until(`${rung("idle")}.className === "won"`);
    const [start] = await place();
    await down("ArrowLeft");
    await down("ArrowLeft", { autoRepeat: true });
    await until(`${PLAYER}.x < ${start - 1} && ${rung("run")}.className === "won"`);
    assert.match(await evaluate(`${rung("idle")}.textContent`), /outranked by run \(12\)/);
    await up("ArrowLeft");
    await comeToRest();
    const coat = await evaluate(`(() => {
      const pen = canvas.getContext("2d");
      const { x, y } = pen.getTransform().transformPoint({ x: ${PLAYER}.x, y: ${PLAYER}.y + 0.28 });
      return [...pen.getImageData(x, y, 1, 1).data];
    })()`);
    assert.deepEqual(coat, [0xff, 0x8a, 0x3d, 0xff]);
    await press("Space");
    await until(`$("#history").textContent.includes("jump")`);
  },

  async "losing the focus lets go of keys, and typing moves nobody"() {
    await down("ArrowLeft");
    await until(`${PLAYER}.action === "run"`);
    await click("character.editor");
    await comeToRest();
    await up("ArrowLeft");
    const before = [await place(), await textOf("#history")];
    for (const code of ["KeyD", "Space", "KeyX", "KeyR", "KeyP"]) await press(code);
    await playFor(0.2);
    assert.deepEqual([await place(), await textOf("#history")], before);
    assert.match(await editorText(), /d xrp/);
  },

  async "an edit takes effect where the hero stands"() {
    await down("ArrowLeft");
    await until(`${PLAYER}.x < 5`);
    await up("ArrowLeft");
    await comeToRest();
    const before = await place();
    await replaceText("moveset m extends hero { tick_rate 120  param run_speed = 0.25 }");
    assert.deepEqual(await place(), before);
    await press("Escape");
    await down("KeyD");
    await until(`view.tickRate === 120 && ${PLAYER}.vx === 0.25`);
    await up("KeyD");
  },

  async "a broken edit shows its place while the last good version runs"() {
    await replaceText("moveset m extends hero {\n  passive nap { priority 17  when held(down) }\n}");
    await replaceText("moveset m extends hero {\n  passive doze { when on_gruond }\n}");
    assert.match(await textOf("#status"), /last good version/);
    const [message, line, caret] = (await textOf("#diagnostics")).split("\n");
    assert.match(message, /^hero\.actl:2:23: error: .*did you mean 'on_ground'/);
    assert.equal(caret.indexOf("^"), line.indexOf("on_gruond"));
    assert.equal(await evaluate("$('#lines .error').dataset.line"), "2");
    await click("$('#diagnostics button')");
    assert.equal(await evaluate("character.editor.selectionStart"), (await editorText()).indexOf("on_gruond"));
    await press("Escape");
    await down("ArrowDown");
    await until(`${PLAYER}.action === "nap"`);
    await browser.screenshot(join(folder, "error.png"));
    await up("ArrowDown");
  },

  async "each character keeps its text and its last good version"() {
    await replaceText("moveset m extends hero { passive nap { priority 17  when held(down) } }");
    await browser.paste(" oops");
    const draft = await editorText();
    for (const file of readdirSync(join(examples, "characters")).filter(name => name.endsWith(".actl"))) {
      await pick(file.slice(0, -".actl".length));
      assert.equal(await editorText(), readFileSync(join(examples, "characters", file), "utf8"));
      assert.equal(await textOf("#diagnostics"), "");
    }
    await pick("full hero");
    assert.equal(await textOf("#diagnostics"), "");
    await pick("knight");
    await until(`${rung("parry")} && !${rung("nap")}`);
    await pick("hero");
    await until(`${rung("nap")} && !${rung("parry")}`);
    assert.equal(await editorText(), draft);
    assert.match(await textOf("#status"), /has errors/);

    await click("$('#revert')");
    await until(`${rung("glide")}`);
    await press("KeyZ", { modifiers: CONTROL });
    assert.equal(await editorText(), draft);
  },

  async "typed text stays text"() {
    const markup = "<img src=x onerror=alert(1)></script>\\";
    await replaceText(`moveset m extends hero { // ${markup}
      passive 踊り { priority 11  phase "${markup}\\" { pose ポーズ } } }`);
    await until(`${PLAYER}.pose === "ポーズ"`);
    assert.ok((await evaluate(`${rung("踊り")}.textContent`)).includes(markup));
    await replaceText(`moveset m { ${markup} }`);
    assert.ok((await textOf("#diagnostics")).includes(markup));
    assert.equal(await evaluate("document.images.length"), 0);
  },

  async "text at the limits fits the stack and the heap"() {
    const nested = depth => `moveset m extends hero { passive deep { priority 11
      when ${"(".repeat(depth)}on_ground${")".repeat(depth)}
      update { ${"if on_ground { ".repeat(depth)}vx = 0${" }".repeat(depth)} } } }`;
    await replaceText(nested(990));
    await until(`${PLAYER}.action === "deep"`);
    await replaceText(nested(1100));
    assert.match(await textOf("#diagnostics"), /error: .*deep/);
    const facts = Array.from({ length: 15 }, (_, i) =>
      `fact f${i + 1} means ${"(hurt || (on_ground && ".repeat(490)}f${i}${"))".repeat(490)}`);
    const chained = `moveset m extends hero { fact f0 ${facts.join("\n")} passive p { when f15 } }`;
    // Whether this loads depends on the browser's limits, but the game must go on.
    await evaluate(`load(${JSON.stringify(chained)}, false)`);
    await playFor(0.05);
    assert.deepEqual(await evaluate(`load("//".padEnd(5e6, "x"), false).map(each => each.warning)`), [false]);
    assert.deepEqual(await evaluate(`load("//".padEnd(3e6, "x") + "\\nmoveset m extends hero { }", false)`), []);
    await comeToRest();
  },

  async "game time follows the clock at any frame rate, and when slow or paused"() {
    // The page's frame is called by hand here, with made-up times.
    const secondsPlayed = rate => evaluate(`(() => {
      const [real, realMs, before] = [requestAnimationFrame, lastFrameMs, view.seconds];
      requestAnimationFrame = () => {};
      for (let i = 1; i <= ${rate} / 2; i++) frame(realMs + (i * 1000) / ${rate});
      [requestAnimationFrame, lastFrameMs] = [real, realMs];
      return view.seconds - before;
    })()`);
    const isNear = (seconds, expected) => assert.ok(Math.abs(seconds - expected) < 0.02, `${seconds} s`);
    for (const rate of [4, 144]) isNear(await secondsPlayed(rate), 0.5);
    await press("KeyM");
    isNear(await secondsPlayed(4), 0.125);
    await press("KeyP");
    assert.equal(await secondsPlayed(4), 0);
    for (const code of ["KeyM", "Space", "KeyP"]) await press(code);
    await playFor(0.1);
    assert.doesNotMatch(await textOf("#history"), /jump/);
  },

  async "the page fits windows of any size"() {
    for (const [width, height] of [[1920, 1080], [1024, 640], [768, 1024], [390, 844], [1280, 720]]) {
      await browser.resize(width, height);
      await until(`innerWidth === ${width} && canvas.width === canvas.clientWidth`);
      assert.ok(await evaluate("document.documentElement.scrollWidth <= innerWidth"), `at ${width}`);
      await browser.screenshot(join(folder, `${width}x${height}.png`));
    }
    assert.ok(await evaluate("$('#ladder').scrollHeight <= $('#ladder').clientHeight"), "every rung shows");
  },

  async "leaving asks first, and no embedded file can break the page"() {
    await replaceText("// Unsaved.");
    const characters = join(folder, "characters");
    const name = "<b>&amp;";
    const text = "// </script><!--<script> @module@ \\1 \u2028\nmoveset odd extends hero { }\n";
    cpSync(join(examples, "characters"), characters, { recursive: true });
    writeFileSync(join(characters, `${name}.actl`), text);
    const page = join(characters, "page.html");
    execFileSync("python3", [join(examples, "web/make_page.py"), page,
      join(folder, "wasm/examples/web/playground.js"), characters]);
    await open(page);
    assert.deepEqual(browser.dialogs, ["beforeunload"]);
    await pick(name);
    assert.equal(await textOf("#file"), `${name}.actl`);
    assert.equal(await editorText(), text);
    assert.deepEqual(browser.urls.filter(url => !/^data:|^file:.*\.html$/.test(url)), []);
  },
};

let current = "opening the page";
try {
  await browser.resize(1280, 720);
  await open(join(folder, "index.html"));
  for (const [name, test] of Object.entries(tests)) {
    current = name;
    if (await evaluate("isEdited(character)")) await replaceText(await evaluate("character.text"));
    await click("$('#restart')");
    await comeToRest();
    await test();
    assert.deepEqual(browser.exceptions, []);
    console.log(`ok: ${name}`);
  }
} catch (error) {
  process.exitCode = 1;
  console.error(`FAILED: ${current}\n`, error, ...browser.exceptions);
  await browser.screenshot(join(folder, "failure.png"));
} finally {
  await browser.close();
}
