const PI: f32 = 3.14159265358979324;
const PI_2: f32 = 2 * PI;
const HALF_PI: f32 = PI / 2;
const FRAC_PI_3: f32 = 1.04719755119659775;
const E: f32 = 2.71828182845904524;

// Bevy stores an affine transform as the three upper rows of its matrix.
fn affine3_to_square(rows: mat3x4f) -> mat4x4f {
    let columns = transpose(rows);
    return mat4x4(vec4(columns[0], 0), vec4(columns[1], 0), vec4(columns[2], 0), vec4(columns[3], 1));
}

// The nine numbers run column by column.
fn mat2x4_f32_to_mat3x3_unpack(eight: mat2x4f, ninth: f32) -> mat3x3f {
    let low = eight[0];
    let high = eight[1];
    return mat3x3(low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w, ninth);
}
