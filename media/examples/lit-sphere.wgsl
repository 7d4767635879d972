// Drag to orbit. Right-click a `normal` in either stage: Debug Print This Value.
struct Camera { viewProjection: mat4x4f, eyePosition: vec3f }
@group(0) @binding(0) var<uniform> camera: Camera;

const SUN = vec3f(0.48, 0.8, 0.36);
const CLAY = vec3f(0.86, 0.42, 0.26);
const SKY = vec3f(0.16, 0.2, 0.3);
const RADIUS = 1.5;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f) -> Surface {
    let world = RADIUS * position;
    let clip = camera.viewProjection * vec4f(world, 1.0);
    return Surface(clip, world, normal);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    // Interpolation shortens a normal.
    let normal = normalize(surface.normal);
    let toEye = normalize(camera.eyePosition - surface.world);
    let diffuse = max(dot(normal, SUN), 0.0);
    let gloss = pow(max(dot(normal, normalize(SUN + toEye)), 0.0), 48.0);
    let ambient = SKY * (1.2 + 0.6 * normal.y);
    return vec4f(CLAY * (ambient + diffuse) + 0.5 * gloss, 1.0);
}
