// The picture as a plane.

const float PI = 3.14159265;
const float TAU = 6.28318531;

// The pixel's place, with 0 at the centre and the shorter side running from -1 to 1.
vec2 centred(vec2 size) {
    return (2.0 * gl_FragCoord.xy - size) / min(size.x, size.y);
}

mat2 rotation(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// The width of a pixel, in the units of `centred`.
float pixel_width(vec2 size) {
    return 2.0 / min(size.x, size.y);
}

// The place of the top right corner, in the units of `centred`.
vec2 corner(vec2 size) {
    return size / min(size.x, size.y);
}
