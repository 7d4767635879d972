import { FIELD_OF_VIEW, MAX_PITCH } from "../../src/scene/camera";
import type { Camera } from "../../src/scene/scene";

/** Right and down, as shares of the picture's shorter side. */
export type Sweep = readonly [right: number, down: number];

/** The camera's matrices are f32s, in which nearer or further would soon mean nothing. */
const DISTANCES = { least: 1e-4, greatest: 1e7 };

/** The side that faces the camera follows the pointer, by half a turn across the picture. */
export function orbited(camera: Camera, [right, down]: Sweep): Camera {
  const pitch = Math.min(Math.max(camera.pitch + down * Math.PI, -MAX_PITCH), MAX_PITCH);
  return { ...camera, yaw: (camera.yaw - right * Math.PI) % (2 * Math.PI), pitch };
}

/** Whatever is as far away as the target stays under the pointer. */
export function trucked(camera: Camera, [right, down]: Sweep): Camera {
  const { yaw, pitch, distance, target } = camera;
  const span = 2 * distance * Math.tan(FIELD_OF_VIEW / 2);
  const [across, up] = [-right * span, down * span];
  const back = -up * Math.sin(pitch);
  return {
    ...camera,
    target: [
      target[0] + across * Math.cos(yaw) + back * Math.sin(yaw),
      target[1] + up * Math.cos(pitch),
      target[2] - across * Math.sin(yaw) + back * Math.cos(yaw),
    ],
  };
}

export function dollied(camera: Camera, factor: number): Camera {
  const { least, greatest } = DISTANCES;
  return { ...camera, distance: Math.min(Math.max(camera.distance * factor, least), greatest) };
}
