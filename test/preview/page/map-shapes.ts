// Foundry 13's templates and both versions' regions, as outlines that start at 0, 0 and point east. Walls do not clip them.

function wedge(radius: number, angle: number): string {
  if (angle >= 360) return `M ${-radius} 0 A 1 1 0 0 0 ${radius} 0 A 1 1 0 0 0 ${-radius} 0`;
  const [x, y] = [Math.cos, Math.sin].map((part) => radius * part((angle * Math.PI) / 360));
  return `M 0 0 L ${x} ${-y} A ${radius} ${radius} 0 ${Number(angle > 180)} 1 ${x} ${y} Z`;
}

const strip = (length: number, width: number, top = -width / 2) => `M 0 ${top} h ${length} v ${width} H 0 Z`;

function ofTemplate(placed) {
  const { t, x, y, distance, width, angle, direction, parent } = placed;
  const scale = parent.grid.size / parent.grid.distance;
  const path =
    t === "ray" ? strip(distance * scale, width * scale) : wedge(distance * scale, t === "cone" ? angle : 360);
  const place = ({ rotation, ...point }) => placed.update({ ...point, direction: rotation });
  return { placed, x, y, rotation: direction, path, place };
}

function ofRegion(placed) {
  const { shapes } = placed._source;
  return shapes.map((shape) => {
    const { type, x, y, rotation = 0, radius, angle = 360, length, width, height } = shape;
    const path =
      type === "rectangle" ? strip(width, height, 0) : type === "line" ? strip(length, width) : wedge(radius, angle);
    const place = (to) => placed.update({ shapes: shapes.map((each) => (each === shape ? { ...each, ...to } : each)) });
    return { placed, x, y, rotation, path, place };
  });
}

export function drawnShapes(scene) {
  const isShown = ({ _source }) => game.user.isGM || (!_source.hidden && (_source.visibility ?? 2) === 2);
  const templates = game.release.generation < 14 ? scene.templates.filter(isShown) : [];
  return [...scene.regions.filter(isShown).flatMap(ofRegion), ...templates.map(ofTemplate)];
}
