// Uses the report in the frame as a reader would, and prints what it sees as JSON.
async function probe(frame) {
  const page = frame.document;
  const all = selector => [...page.querySelectorAll(selector)];
  const text = selector => page.querySelector(selector)?.textContent;
  const distinct = selector => [...new Set(all(selector).map(node => node.title))].sort();
  const board = () => all("#board div").map(square => square.className[0] ?? "-").join("");
  const wait = milliseconds => new Promise(resolve => frame.setTimeout(resolve, milliseconds));
  const press = key => {
    page.body.dispatchEvent(new frame.KeyboardEvent("keydown", { key, bubbles: true }));
    return board();
  };

  const found = {
    standings: all(".standings .name").map(node => node.textContent),
    champion: text(".champion b"),
    bracket: distinct(".bracket .name"),
    cross: distinct(".cross .name"),
    listed: [...new Set(all("#list .name").map(node => node.textContent))].sort(),
    firstRows: all("#list button").length,
    ends: [],
    overflow: 0,
  };
  const replayed = new Set();
  for (let label; label !== text("#label"); press("n")) {
    label = text("#label");
    found.ends.push(board());
    for (const name of all(".side b")) replayed.add(name.textContent);
    const { scrollWidth, clientWidth } = page.documentElement;
    found.overflow = Math.max(found.overflow, scrollWidth - clientWidth);
  }
  found.replayed = [...replayed].sort();
  found.graphTitle = text("#graph-title");
  found.graphPoints = page.querySelector("#graph polygon").points.length;
  found.steps = ["Home", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "ArrowLeft"].map(press);
  ["Home", " "].forEach(press);
  await wait(1500);
  press(" ");
  await wait(1500);
  found.autoplayed = board();

  page.querySelector("[data-opponent]").click();
  found.meetings = text("#count");
  page.querySelector("[data-forfeits]")?.click();
  found.forfeits = text("#count");
  all(".bracket a").at(-1)?.click();
  await wait(100);
  found.linked = text("#label");

  found.title = page.title;
  found.foreignElements = all("[src], .name *:not(small, a), [href^=http]").length + all("script").length - 2;
  return found;
}

onload = () => probe(frames[0]).then(JSON.stringify, String).then(found => {
  document.querySelector("pre").textContent = found;
});
