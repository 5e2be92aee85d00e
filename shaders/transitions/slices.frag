#version 330 core
// Slanted bands slide off in opposite ways, one after another, and pull the new picture in.
#include "../lib/lookup.glsl"
#include "../lib/transition.glsl"

const float BANDS = 3.0, SLANT = 0.35, STAGGER = 0.5;
// The pictures go less far than their edges do. Fine detail that moves fast would flash.
const float TRAVEL = 0.3;

vec4 band(vec2 point, float number, float reach, float pixel) {
    vec2 way = rotation(SLANT)[0] * (1.0 - 2.0 * mod(number, 2.0));
    float turn = min(abs(number) / (BANDS * reach), 1.0);
    float moved = smoothstep(0.0, 1.0, progress * (1.0 + STAGGER) - STAGGER * turn);
    float front = dot(point, way) - (reach + pixel) * (2.0 * moved - 1.0);
    return mix(look_up(incoming, point + way * TRAVEL * (1.0 - moved), resolution),
               look_up(outgoing, point - way * TRAVEL * moved, resolution), smoothstep(-pixel, pixel, front));
}

void main() {
    vec2 point = centred(resolution);
    float reach = length(corner(resolution)), pixel = pixel_width(resolution);
    float across = BANDS * dot(point, rotation(SLANT)[1]), below = floor(across);
    float share = smoothstep(-1.0, 1.0, (across - below - 0.5) / (BANDS * pixel));
    colour = mix(band(point, below, reach, pixel), band(point, below + 1.0, reach, pixel), share);
}
