// The learning curve: lines of [answers, percent], by name.

const LEFT = 26, RIGHT = 254, TOP = 8, BOTTOM = 130;

function shape(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

export function drawCurves(svg, curves, answers) {
  const most = Math.max(50, answers);
  const x = (count) => LEFT + ((RIGHT - LEFT) * count) / most;
  const y = (percent) => BOTTOM - ((BOTTOM - TOP) * percent) / 100;
  const shapes = [0, 25, 50, 75, 100].flatMap((level) => [
    shape("line", { x1: LEFT, x2: RIGHT, y1: y(level), y2: y(level) }),
    shape("text", { x: LEFT - 5, y: y(level) + 3, "text-anchor": "end" }, level),
  ]);
  shapes.push(
    shape("text", { x: LEFT, y: BOTTOM + 14 }, 0),
    shape("text", { x: RIGHT, y: BOTTOM + 14, "text-anchor": "end" }, `${most} answers`),
  );
  for (const name of ["start", "check", "test"]) {
    const points = curves[name].map(([count, percent]) => [x(count), y(percent)]);
    const legend = document.querySelector(`li[data-curve="${name}"]`);
    const latest = curves[name].at(-1)?.[1];
    legend.lastElementChild.textContent =
      latest === undefined ? "–" : name === "test" ? latest.toFixed(1) : `${Math.round(latest)}%`;
    if (!points.length) continue;
    const [cx, cy] = points.at(-1);
    legend.hidden = false;
    shapes.push(
      shape("polyline", { "data-curve": name, points: points.join(" ") }),
      shape("circle", { "data-curve": name, cx, cy, r: 3 }),
    );
  }
  svg.replaceChildren(...shapes);
}
