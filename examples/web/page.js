// Passes keys, time and text to the C of playground.h, and shows what comes back. Whatever came
// from a moveset goes into the page as text, and never as markup.
"use strict";

const BUTTONS = {
  ArrowLeft: "left", KeyA: "left", ArrowRight: "right", KeyD: "right", ArrowUp: "up", KeyW: "up",
  ArrowDown: "down", KeyS: "down", Space: "jump", KeyZ: "jump", KeyC: "dash", ShiftLeft: "dash",
  KeyX: "attack", KeyJ: "attack", KeyV: "grab", KeyL: "grab", KeyF: "shoot", KeyK: "shoot",
  Enter: "confirm", KeyE: "confirm", KeyG: "special", KeyB: "extra",
  Digit2: "extra2", Digit3: "extra3", Digit4: "extra4", Digit5: "extra5",
};
const SHORTCUTS = { KeyM: "#slow", KeyP: "#pause", KeyR: "#restart" };
const OPPONENTS = ["dummy", "sparrer"];
const TOKENS = /(\/\/.*)|(\b\d[\d.]*)|\b(moveset|extends|passive|adhoc|change|remove|keep|param|fact|number|resource|modify|never|tick_rate|priority|layer|when|while|on|do|phase|ticks|enter|update|exit)\b/;
const LINE_HEIGHT = 18, SLOW_SPEED = 0.25, TYPING_PAUSE_MS = 150;

const $ = selector => document.querySelector(selector);
const canvas = $("canvas");
const characters = JSON.parse($("#texts").textContent);
const held = new Set();
let wasm, game, view, character, typingTimer;
let diagnostics = [];

// Calling the C.

function call(name, result, ...values) {
  const types = values.map(value => (typeof value === "string" ? "string" : "number"));
  return wasm.ccall(`playground_${name}`, result, types, values);
}

// Returns the diagnostics. ccall puts a string on the stack, so the text goes on the heap instead.
function load(text, newCharacter) {
  const bytes = new TextEncoder().encode(text);
  const address = wasm._malloc(bytes.length + 1);
  const stack = wasm.stackSave();
  try {
    wasm.HEAPU8.set(bytes, address);
    call("load", "boolean", game, `${character.name}.actl`, address, bytes.length, newCharacter);
    return JSON.parse(call("diagnostics", "string", game));
  } catch (error) { // Thousands of nested conditions can pass the browser's own limit on calls.
    wasm.stackRestore(stack);
    return [{ line: 0, column: 0, warning: false, text: `error: this browser cannot load the text: ${error.message}` }];
  } finally {
    wasm._free(address);
  }
}

// Small helpers for the document.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// These run on every frame, and so touch only what has changed.
function update(node, properties) {
  for (const [name, value] of Object.entries(properties)) if (node[name] !== value) node[name] = value;
}

function updateRows(parent, items, makeRow, updateRow) {
  while (parent.children.length > items.length) parent.lastChild.remove();
  items.forEach((item, i) => updateRow(parent.children[i] ?? parent.appendChild(makeRow()), item, i));
}

const isOn = button => button.getAttribute("aria-pressed") === "true";
const isEdited = ({ editor, text }) => editor.value !== text;

// The editor. Each character has a textarea of its own, which keeps its text and its undo history.

function colour(line) {
  const classes = ["", "comment", "number", "keyword"]; // `split` gives plain text, then each group.
  return line.split(TOKENS).flatMap((part, i) => (part ? element("span", { className: classes[i % 4] }, part) : []));
}

function showLines() {
  const { value, scrollTop, scrollLeft, clientHeight } = character.editor;
  const first = Math.floor(scrollTop / LINE_HEIGHT);
  const visible = value.split("\n").slice(first, first + clientHeight / LINE_HEIGHT + 2);
  $("#lines").style.top = `${first * LINE_HEIGHT - scrollTop}px`;
  $("#lines").style.setProperty("--scrolled", `${scrollLeft}px`);
  $("#lines").replaceChildren(...visible.map((line, i) => {
    const row = element("div", {}, ...(line.length > 1000 ? [line] : colour(line)));
    row.dataset.line = first + i + 1;
    const fault = diagnostics.find(each => each.line === first + i + 1);
    if (fault) row.className = fault.warning ? "warning" : "error";
    return row;
  }));
}

function goTo({ line, column }) {
  const { editor } = character;
  const lines = editor.value.split("\n").slice(0, Math.max(line, 1));
  lines.push([...lines.pop()].slice(0, Math.max(column - 1, 0)).join(""));
  const offset = lines.join("\n").length;
  editor.focus();
  editor.setSelectionRange(offset, offset);
  editor.scrollTop = line * LINE_HEIGHT - editor.clientHeight / 2;
}

function applyText() {
  clearTimeout(typingTimer);
  diagnostics = load(character.editor.value, false).sort((a, b) => a.warning - b.warning);
  const good = diagnostics.every(each => each.warning);
  if (good) character.lastGood = character.editor.value;
  $("#diagnostics").replaceChildren(...diagnostics.map(each =>
    element("button", { className: each.warning ? "warning" : "error", onclick: () => goTo(each) }, each.text)));
  $("#status").className = good ? "good" : "broken";
  $("#status").textContent = good ? "This text is running." : "This text has errors. The last good version is running.";
  $("#revert").disabled = !isEdited(character);
  character.tab.classList.toggle("edited", isEdited(character));
  showLines();
}

function pick(next) {
  if (character) applyText(); // The last keystrokes may still be waiting.
  if (next !== character) {
    character = next;
    for (const each of characters) {
      each.editor.hidden = each !== next;
      each.tab.setAttribute("aria-pressed", each === next);
    }
    $("#file").textContent = `${next.name}.actl`;
    load(next.lastGood, true);
    applyText();
  }
  canvas.focus();
}

function addCharacter(each) {
  each.lastGood = each.text;
  each.tab = element("button", { onclick: () => pick(each) }, each.name);
  each.editor = element("textarea", { value: each.text, wrap: "off", spellcheck: false, onscroll: showLines });
  each.editor.setAttribute("aria-label", `The moveset of ${each.name}`);
  each.editor.setSelectionRange(0, 0);
  each.editor.onkeydown = event => {
    if (event.key === "Escape" && !event.isComposing) canvas.focus();
  };
  each.editor.oninput = () => {
    showLines();
    clearTimeout(typingTimer);
    typingTimer = setTimeout(applyText, TYPING_PAUSE_MS);
  };
  $("#characters").append(each.tab);
  $("#editor").append(each.editor);
}

// Keys reach the game only while the canvas has the focus.

function letGo() {
  held.clear();
  call("let_go", null, game);
}

function onKey(event) {
  const down = event.type === "keydown";
  // macOS sends no keyup for a key that is let go while Command is down.
  if (event.metaKey) return letGo();
  if (down && (event.ctrlKey || event.altKey)) return;
  if (down && !event.repeat && event.code in SHORTCUTS) $(SHORTCUTS[event.code]).click();
  if (!(event.code in BUTTONS)) return;
  event.preventDefault();
  if (down === held.has(event.code)) return; // A repeat, or the release of a press made elsewhere.
  held[down ? "add" : "delete"](event.code);
  call("button", null, game, BUTTONS[event.code], down);
}

function listen() {
  Object.assign(canvas, { onkeydown: onKey, onkeyup: onKey, onblur: letGo });
  $("#slow").onclick = $("#pause").onclick = ({ currentTarget: button }) => {
    button.setAttribute("aria-pressed", !isOn(button));
    if (button.id === "pause" && !isOn(button)) call("resume", null, game);
    canvas.focus();
  };
  $("#restart").onclick = () => {
    call("restart", null, game);
    canvas.focus();
  };
  $("#revert").onclick = () => {
    character.editor.focus();
    character.editor.select();
    document.execCommand("insertText", false, character.text); // Unlike an assignment, it can be undone.
  };
  addEventListener("beforeunload", event => characters.some(isEdited) && event.preventDefault());
  new ResizeObserver(showLines).observe($("#editor"));
}

// Each frame.

function showPanels() {
  const makeRung = () => element("div", {}, ...[1, 2, 3, 4].map(() => element("span")));
  updateRows($("#ladder"), view.ladder, makeRung, (row, { priority, name, layer, state, why }, i) => {
    const startsLayer = i > 0 && layer !== view.ladder[i - 1].layer;
    const reason = layer === view.ladder[0].layer ? why : `[${layer}] ${why}`;
    update(row, { className: startsLayer ? `${state} layer` : state, title: `${name}: ${reason}` });
    [`${priority}`, "", name, reason].forEach((text, cell) => update(row.children[cell], { textContent: text }));
  });
  updateRows($("#resources"), view.resources, () => element("div"), (row, { name, value, max }) => {
    update(row, { textContent: `${name} ${Math.round(value)}/${Math.round(max)}` });
    row.style.setProperty("--full", `${max > 0 ? (100 * value) / max : 0}%`);
  });
  update($("#history"), { textContent: view.history.join(" › ") });
  update($("#note"), { textContent: view.note, title: view.note });
}

let lastFrameMs;
function frame(nowMs) {
  const seconds = (nowMs - (lastFrameMs ?? nowMs)) / 1000;
  lastFrameMs = nowMs;
  if (!isOn($("#pause"))) call("advance", null, game, isOn($("#slow")) ? seconds * SLOW_SPEED : seconds);
  view = JSON.parse(call("view", "string", game));
  drawScene(canvas, view, [character.name, ...OPPONENTS]);
  showPanels();
  requestAnimationFrame(frame);
}

loadPlayground().then(module => {
  wasm = module;
  game = call("create", "number", ...OPPONENTS.map(name => characters.find(each => each.name === name).text));
  if (!game) throw new Error("an opponent's moveset has errors");
  characters.sort((a, b) => OPPONENTS.includes(a.name) - OPPONENTS.includes(b.name));
  characters.push({ name: "full hero", text: call("print", "string", game) });
  characters.forEach(addCharacter);
  pick(characters[0]);
  listen();
  requestAnimationFrame(frame);
}).catch(error => {
  update($("#status"), { className: "broken", textContent: `The game could not start: ${error}` });
});
