// Paints what playground_view describes. Everything here is in metres, with y up.
"use strict";

const SIGHT = { x: 16, y: 5, w: 33, h: 13.6 }; // The middle and the size of what is always shown.
const INK = "#17122e", EARTH = "#1f1940", GRASS = "#45c49c", CREAM = "#fff3df", EMBER = "#ffc857";
const COATS = { knight: "#b9c6ff", plumber: "#ff5d7a", robot: "#6fd3f7", dummy: "#dba06e", sparrer: "#b784f0" };
const SIGNS = [
  ["wall", 1.2, 5.6], ["jump", 1.2, 5.1], ["crawl", 3.1, 1], ["one-way", 14, 3.7], ["swim", 21.2, -0.2],
  ["ice", 25.5, 6.4], ["ledge", 30.7, 4.8],
];

function drawScene(canvas, view, names) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(n => Math.round(n * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = Math.min(width / SIGHT.w, height / SIGHT.h);
  const pen = canvas.getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, -scale, width / 2 - SIGHT.x * scale, height / 2 + SIGHT.y * scale);

  function fill(colour, trace) {
    pen.fillStyle = colour;
    pen.beginPath();
    trace();
    pen.fill();
  }
  const box = (colour, x, y, w, h, radius = 0) => fill(colour, () => pen.roundRect(x, y, w, h, radius));
  const disc = (colour, x, y, radius) => fill(colour, () => pen.arc(x, y, radius, 0, 2 * Math.PI));
  const polygon = (colour, corners) => fill(colour, () => corners.forEach(corner => pen.lineTo(...corner)));
  const curve = (x, w, heightAt) => Array.from({ length: 49 }, (_, i) => [x + (w * i) / 48, heightAt(x + (w * i) / 48)]);

  function label(colour, text, x, y) {
    pen.save();
    pen.translate(x, y);
    pen.scale(1 / scale, -1 / scale);
    pen.font = `${Math.max(0.4 * scale, 7 * devicePixelRatio)}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = colour;
    pen.fillText(text, 0, 0);
    pen.restore();
  }

  function backdrop() {
    for (let i = 1; i < 50; i++) disc("#ffffff70", (i * i * 7.31) % 32, 5.5 + ((i * 2.37) % 6), 0.02 + (i % 3) * 0.012);
    disc("#fff3df18", 29.4, 9.5, 1.1);
    disc("#f3e4d6", 29.4, 9.5, 0.7);
    polygon("#5b3a8a90", [[32, -2], [0, -2], ...curve(0, 32, x => 3.6 + 1.3 * Math.sin(x * 0.42) + 0.5 * Math.sin(x * 1.1))]);
    polygon("#43307acc", [[32, -2], [0, -2], ...curve(0, 32, x => 1.9 + 0.8 * Math.sin(x * 0.55 + 2) + 0.3 * Math.sin(x * 1.3))]);
  }

  // Rock is painted twice: first all of it as turf, and then as earth a little lower, which leaves
  // turf only where nothing lies on top.
  function rock(colour, { x, y, w, h, corners }, drop) {
    const points = corners.length ? corners : [[x, y], [x + w, y], [x + w, y + h], [x, y + h]];
    polygon(colour, points.map(([px, py]) => [px, py - drop]));
    if (drop) {
      pen.strokeStyle = colour;
      pen.lineWidth = 1.5 / scale; // It hides the seams between shapes.
      pen.closePath();
      pen.stroke();
    }
  }

  function plank(colour, { x, y, w }) {
    box(colour, x, y - 0.24, w, 0.24, 0.08);
    box("#ffffff50", x + 0.05, y - 0.07, w - 0.1, 0.07, 0.03);
  }

  const looks = {
    plank: shape => plank("#c4845a", shape),
    lift: shape => plank(EMBER, shape),
    ice({ x, y, w, h }) {
      box("#7fc4ee", x, y, w, h, 0.15);
      box("#e3f8ff", x, y + h - 0.2, w, 0.2, 0.1);
    },
    ladder({ x, y, w, h }) {
      for (let rung = y + 0.35; rung < y + h; rung += 0.5) box("#a8694e", x + 0.15, rung, w - 0.3, 0.09);
      for (const rail of [x + 0.12, x + w - 0.22]) box("#c4845a", rail, y, 0.1, h);
    },
  };

  function water({ x, y, w, h }) {
    const surface = curve(x, w, at => y + h + 0.05 * Math.sin(at * 3 + view.seconds * 2.5));
    polygon("#3fa9ee80", [[x + w, y], [x, y], ...surface]);
    polygon("#d5f4ffc0", [...surface, ...surface.map(([px, py]) => [px, py - 0.06]).reverse()]);
  }

  function figure(actor, name) {
    const { w, h, vx, vy } = actor;
    const coat = Object.hasOwn(COATS, name) ? COATS[name] : "#ff8a3d";
    const stretch = actor.onGround ? 1 : 1 + Math.min(Math.abs(vy) / 130, 0.18);
    const stride = actor.onGround ? Math.sin(actor.x * 4) * Math.min(Math.abs(vx) / 30, 0.18) : 0.08;
    const head = Math.max(h - 0.32, h / 2);
    pen.save();
    pen.translate(actor.x, actor.y + (actor.upsideDown ? h : 0));
    pen.scale(actor.facing / stretch, actor.upsideDown ? -stretch : stretch);
    pen.transform(1, 0, Math.max(-0.25, Math.min(0.25, (vx * actor.facing) / 70)), 1, 0, 0);
    if (actor.dead || (actor.invulnerable && view.seconds % 0.2 < 0.1)) pen.globalAlpha = 0.4;
    const flutter = Math.min(Math.abs(vx) / 22, 0.5) + 0.15;
    polygon(CREAM, [[0, head - 0.14], [0, head - 0.3], [-w / 2 - flutter, head - 0.3 - vy / 70 + 0.05 * Math.sin(view.seconds * 14)]]);
    box(actor.flashing ? "#fff" : coat, -w / 2, 0.08, w, Math.max(h - 0.08, 0), [0.12, 0.12, 0.3, 0.3]);
    box(CREAM, -w / 2, head - 0.27, w, 0.1);
    for (const side of [-1, 1]) {
      box(INK, side * (0.12 + stride) - 0.11, 0, 0.24, 0.14, 0.07);
      box(INK, w * 0.16 + side * 0.1 - 0.04, head - 0.05, 0.08, actor.dead ? 0.04 : 0.17, 0.04);
    }
    if (actor.guarding) box("#6fd3f7", w / 2 + 0.1, 0, 0.14, h, 0.07);
    pen.restore();
    for (const hit of actor.hitboxes) box("#fff3df88", hit.x, hit.y, hit.w, hit.h, 0.3);
  }

  backdrop();
  const rocks = view.shapes.filter(shape => shape.look === "rock");
  rocks.forEach(shape => rock(GRASS, shape, 0));
  for (const shape of rocks) {
    const turf = 0.16;
    rock(EARTH, shape.corners.length ? shape : { ...shape, y: shape.y + turf, h: shape.h - turf }, turf);
  }
  view.shapes.forEach(shape => looks[shape.look]?.(shape));
  SIGNS.forEach(sign => label("#ffffff90", ...sign));
  for (let i = view.actors.length - 1; i >= 0; i--) figure(view.actors[i], names[i]);
  view.shapes.filter(shape => shape.look === "water").forEach(water);
  view.shots.forEach(shot => disc(EMBER, shot.x, shot.y, shot.w / 2));

  const [player, ...opponents] = view.actors;
  for (const { x, y, h, health, phase } of opponents) {
    box(INK, x - 0.45, y + h + 0.2, 0.9, 0.12, 0.06);
    box("#ff5d7a", x - 0.45, y + h + 0.2, 0.9 * health, 0.12, 0.06);
    if (phase === "warn") label(EMBER, "!", x, y + h + 0.5);
  }
  const pose = player.pose === player.action ? "" : player.pose;
  const above = player.y + player.h + 0.3;
  label(CREAM, [player.action, pose].filter(Boolean).join(" · "), player.x, above > 11 ? player.y - 0.6 : above);
}
