import { mat4d } from "wgpu-matrix";
import type { Mesh } from "../assets/shapes";
import { at } from "../text/lists";
import type { Camera, CameraMatrix, Triple } from "./scene";

export const FIELD_OF_VIEW = Math.PI / 4;
/** Far enough to see the whole of a cube from -1 to 1. */
export const DEFAULT_CAMERA: Camera = { yaw: 0.6, pitch: 0.45, distance: 5, target: [0, 0, 0] };
/** Short of straight up, where the view has no up of its own. */
export const MAX_PITCH = 1.57;

export function eyeOf({ yaw, pitch, distance, target: [x, y, z] }: Camera): Triple {
  const level = distance * Math.cos(pitch);
  return [x + level * Math.sin(yaw), y + distance * Math.sin(pitch), z + level * Math.cos(yaw)];
}

/** Right-handed, with y up and depth from 0 to 1. The planes move with the camera's distance. */
export function cameraMatrices(camera: Camera, aspect: number): Record<CameraMatrix, Float64Array> {
  const { distance, target } = camera;
  const view = mat4d.lookAt([...eyeOf(camera)], [...target], [0, 1, 0]);
  // The field of view is that of the shorter side, so a tall picture crops nothing.
  const upright = 2 * Math.atan(Math.tan(FIELD_OF_VIEW / 2) / Math.min(aspect, 1));
  const projection = mat4d.perspective(upright, aspect, distance / 50, distance * 20);
  const viewProjection = mat4d.multiply(projection, view);
  // Bevy's kind: depth is 1 at the near plane, and falls to 0 at infinity.
  const reversedProjection = mat4d.perspectiveReverseZ(upright, aspect, distance / 50);
  const reversedViewProjection = mat4d.multiply(reversedProjection, view);
  return {
    view,
    projection,
    viewProjection,
    inverseView: mat4d.inverse(view),
    inverseProjection: mat4d.inverse(projection),
    inverseViewProjection: mat4d.inverse(viewProjection),
    reversedProjection,
    reversedViewProjection,
    inverseReversedProjection: mat4d.inverse(reversedProjection),
    inverseReversedViewProjection: mat4d.inverse(reversedViewProjection),
  };
}

/** Looks at the middle of the mesh, from where all of it shows. */
export function cameraFor({ vertices }: Mesh): Camera {
  const ends = [0, 1, 2].map((axis) => {
    const along = vertices.map(({ position }) => at(position, axis));
    return [along.reduce((a, b) => Math.min(a, b)), along.reduce((a, b) => Math.max(a, b))];
  });
  const [x = 0, y = 0, z = 0] = ends.map(([low = 0, high = 0]) => (low + high) / 2);
  const radius = Math.hypot(...ends.map(([low = 0, high = 0]) => (high - low) / 2)) || 1;
  const distance = (DEFAULT_CAMERA.distance * radius) / Math.sqrt(3);
  return { ...DEFAULT_CAMERA, distance, target: [x, y, z] };
}

export function cameraText({ yaw, pitch, distance, target }: Camera): string {
  const numbers = [yaw, pitch, distance, ...(target.some(Boolean) ? target : [])];
  return numbers.join(", ");
}

export function readCamera(text: string): Camera {
  const numbers = text.split(",").map((part) => (part.trim() ? Number(part) : NaN));
  const [yaw = 0, pitch = 0, distance = 0, x = 0, y = 0, z = 0] = numbers;
  if (![3, 6].includes(numbers.length) || !numbers.every(Number.isFinite))
    throw new SyntaxError("Write yaw, pitch, distance, and if you like the target's x, y, z.");
  if (distance <= 0 || Math.abs(pitch) > MAX_PITCH)
    throw new RangeError(`The distance must be above 0, and the pitch within ±${MAX_PITCH}.`);
  return { yaw, pitch, distance, target: [x, y, z] };
}
