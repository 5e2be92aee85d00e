// Reading a picture by places on the plane.
#include "plane.glsl"

// The picture at a place in the units of `centred`. Beyond its edges it is mirrored.
vec4 look_up(sampler2D picture, vec2 point, vec2 size) {
    vec2 uv = 0.5 + 0.5 * point / corner(size);
    return textureLod(picture, 1.0 - abs(mod(uv, 2.0) - 1.0), 0.0);
}

float luma(vec3 rgb) {
    return dot(rgb, vec3(0.2126, 0.7152, 0.0722));
}

float strongest(vec3 rgb) {
    return max(rgb.r, max(rgb.g, rgb.b));
}

// The angle of a place, anticlockwise from the right. `atan` alone has none for the centre.
float bearing_of(vec2 point) {
    return point == vec2(0.0) ? 0.0 : atan(point.y, point.x);
}
