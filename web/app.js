import { Camera } from "./camera.js";
import { drawOutlines, fromTemplate, showFingers } from "./cards.js";

const element = (id) => document.getElementById(id);

/** The rows of /v1/prepare for a file or a frame. */
async function prepare(blob) {
  const hand = element("hand").value;
  const response = await fetch(hand ? `v1/prepare?hand=${hand}` : "v1/prepare", { method: "POST", body: blob });
  const reply = await response.json();
  if (reply.error) throw new Error(reply.error);
  return reply;
}

async function showFile(file) {
  const card = fromTemplate("capture-template");
  card.querySelector("h2").textContent = file.name;
  const picture = card.querySelector(".picture");
  const image = picture.querySelector("img");
  image.src = URL.createObjectURL(file);

  const rows = await prepare(file).catch((error) => [{ score: null, message: error.message }]);
  showFingers(card.querySelector(".fingers"), rows, file.name.replace(/\.[^.]*$/, ""));
  try {
    await image.decode();
    drawOutlines(picture.querySelector("svg"), rows, image.naturalWidth, image.naturalHeight);
  } catch {
    picture.hidden = true; // Browsers cannot show WSQ or records; the prints stand in.
  }
  element("results").prepend(card);
}

async function showFiles(files) {
  for (const file of [...files]) await showFile(file);
}

const camera = new Camera(element("live"), prepare);

element("camera").addEventListener("click", async ({ target }) => {
  if (camera.running) return camera.stop();
  element("notice").textContent = "";
  target.textContent = "Stop the camera";
  await camera.run().catch((error) => (element("notice").textContent = error.message));
  target.textContent = "Use the camera";
});

element("choose").addEventListener("click", () => element("files").click());
element("files").addEventListener("change", ({ target }) => {
  showFiles(target.files);
  target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") showFiles(event.dataTransfer.files);
  });
}
