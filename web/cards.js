// Drawing the service's rows. All text goes in as text, never as markup.

const FINGERS = ["thumb", "index finger", "middle finger", "ring finger", "little finger"];

const look = (verdict) => ({ accept: "good", retake: "poor" })[verdict] ?? "unjudged";
const VERDICTS = { accept: "Good enough.", retake: "Take it again." };

function title({ finger, position }) {
  if (position >= 1 && position <= 10) return `${position <= 5 ? "Right" : "Left"} ${FINGERS[(position - 1) % 5]}`;
  return `Finger ${finger}`;
}

export const fromTemplate = (id) => document.importNode(document.getElementById(id).content.firstElementChild, true);

function fingerCard(row, stem) {
  if (row.score === null) return Object.assign(document.createElement("p"), { textContent: `No score: ${row.message}.` });
  const card = fromTemplate("finger-template");
  const print = `data:image/png;base64,${row.print}`;
  card.querySelector("img").src = print;
  card.querySelector("h3").textContent = title(row);
  card.querySelector(".score").textContent = row.score;
  card.querySelector(".score").classList.add(look(row.verdict));
  card.querySelector(".advice").textContent = row.advice.join(" ");
  card.querySelector(".verdict").textContent = VERDICTS[row.verdict] ?? row.message ?? "";
  Object.assign(card.querySelector("a"), { href: print, download: `${stem}-${row.finger}.png` });
  return card;
}

export function showFingers(container, rows, stem) {
  container.replaceChildren(...rows.map((row) => fingerCard(row, stem)));
}

function shape(name, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return node;
}

export function drawOutlines(svg, rows, width, height) {
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.replaceChildren();
  for (const { outline, score, verdict } of rows.filter((row) => row.score !== null)) {
    const [x, y] = [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
    svg.append(
      shape("polygon", { points: outline.join(" "), class: look(verdict) }),
      shape("text", { x, y, "font-size": Math.max(width, height) / 18, class: look(verdict) }, score),
    );
  }
}
