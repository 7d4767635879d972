// A barrier is legal only where the compiler can see that a whole workgroup gets there, and it trusts
// no private variable. So a loop that steers a barrier is stopped by a tally in its own function:
// the passes since it was entered, and since the function was.

const lens_no_passes = vec2<u32>();
const lens_vote_interval = 64u;

var<workgroup> lens_verdict: bool;

fn lens_enter_tallied(tally: ptr<function, vec2<u32>>, passes: ptr<private, u32>, index: u32) {
  lens_enter(passes, index);
  if (*tally).x <= lens_loop_limit {
    (*tally).x = 0u;
  }
}

fn lens_must_stop_tallied(tally: ptr<function, vec2<u32>>, passes: ptr<private, u32>, index: u32) -> bool {
  if lens_must_stop(passes) {
    lens_note_stopped(index);
  }
  *tally += vec2<u32>(1u);
  return ((*tally).x > lens_loop_limit) | ((*tally).y > lens_loop_budget);
}

// Round a barrier, the workgroup can also vote on its private counts. It does so seldom, since a
// barrier of ours on every pass would hide one that the shader is missing.
fn lens_must_stop_together(tally: ptr<function, vec2<u32>>, passes: ptr<private, u32>, index: u32) -> bool {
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
