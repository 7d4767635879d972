// What the prints call. Of all that a run prints, a pixel keeps only the part that it will draw.

const lens_last_hit = 0xffffffffu;

// Set during a run whose prints count.
var<private> lens_probing: bool;
// Above 0 while a print is working out its own value, when the prints that it passes do not count.
var<private> lens_mutes: u32;

// What to keep: a print, a hit of it, and the first of up to three numbers in that hit.
var<private> lens_wanted: vec3<u32>;
var<private> lens_kept: vec3<u32>;
var<private> lens_hits: u32;
var<private> lens_cursor: u32;

fn lens_listen(print: u32, hit: u32, scalar: u32) {
  lens_probing = true;
  lens_wanted = vec3<u32>(print, hit, scalar);
  lens_kept = vec3<u32>(0u);
  lens_hits = 0u;
}

fn lens_open(print: u32, capacity: u32, width: u32) -> bool {
  var is_wanted = false;
  if lens_probing && lens_mutes == 0u && print == lens_wanted.x {
    is_wanted = lens_wanted.y == lens_hits || lens_wanted.y == lens_last_hit;
    lens_hits++;
    lens_cursor = 0u;
  }
  return is_wanted;
}

fn lens_put(bits: u32) {
  let place = lens_cursor - lens_wanted.z;
  lens_kept = select(lens_kept, vec3<u32>(bits), vec3<u32>(place) == vec3<u32>(0u, 1u, 2u));
  lens_cursor++;
}

fn lens_mute() -> u32 {
  lens_mutes++;
  return lens_mutes - 1u;
}

fn lens_unmute(before: u32) {
  lens_mutes = before;
}
