// A barrier is legal only where the compiler can see that a whole workgroup gets there, and it trusts
// no private variable. So a loop that steers a barrier is stopped by a tally in its own function:
// the passes since it was entered, and since the function was, and what the first count starts at.

const lens_no_passes = vec3<u32>();
const lens_vote_interval = 64u;

var<workgroup> lens_verdict: bool;
var<workgroup> lens_agreed_runaways: u32;

// Says whether to give up: a frame that has found a runaway is run again, so the rest is wasted.
fn lens_agree(is_first: bool) -> bool {
  if is_first {
    lens_agreed_runaways = lens_runaways;
    lens_verdict = (lens_capture.probing == 0u) & (lens_runaways != lens_capture.known_runaways);
  }
  return workgroupUniformLoad(&lens_verdict);
}

// For the start of the entry point, where a barrier of ours hides nothing.
fn lens_agreed_tally(index: u32) -> vec3<u32> {
  let runaways = workgroupUniformLoad(&lens_agreed_runaways);
  let cut = ((runaways >> (index % 32u)) & 1u) * lens_barrier_cut;
  return vec3<u32>(0u, u32(runaways != 0u) * lens_budget_cut, cut);
}

fn lens_enter_tallied(tally: ptr<function, vec3<u32>>, passes: ptr<private, u32>, index: u32) {
  lens_enter(passes, index);
  if (*tally).x <= lens_loop_limit {
    (*tally).x = (*tally).z;
  }
}

fn lens_must_stop_tallied(tally: ptr<function, vec3<u32>>, passes: ptr<private, u32>, index: u32) -> bool {
  if lens_must_stop(passes) {
    lens_note_stopped(index);
  }
  *tally += vec3<u32>(1u, 1u, 0u);
  return ((*tally).x > lens_loop_limit) | ((*tally).y > lens_loop_budget);
}

// Round a barrier, the workgroup can also vote on its private counts. It does so seldom, since a
// barrier of ours on every pass would hide one that the shader is missing.
fn lens_must_stop_together(tally: ptr<function, vec3<u32>>, passes: ptr<private, u32>, index: u32) -> bool {
  var must_stop = lens_must_stop_tallied(tally, passes, index);
  if ((*tally).x > 1u) & ((*tally).x % lens_vote_interval == 1u) {
    if (*passes > lens_loop_limit) | (lens_total_passes > lens_loop_budget) {
      lens_verdict = true;
    }
    must_stop |= workgroupUniformLoad(&lens_verdict);
    lens_verdict = false;
    workgroupBarrier();
  }
  return must_stop;
}
