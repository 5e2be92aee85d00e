#version 330 core
// Plane waves of equal strength, evenly turned. Their sum never repeats, and folding it makes the bands.
// The kick lights the centre, the mids fold it further, and the hats shift its colours.
#include "plane.glsl"
#include "rig.glsl"

uniform vec2 resolution;
uniform float master_palette;
uniform float mid, high, bass_hit, build;

uniform float order;       // = 7 [1, 16] how many waves
uniform float width;       // = 157 [10, 400] log radians across the picture
uniform float phase;       // integral of speed = 1 [-8, 8]
uniform float scale;       // = 7 [0.5, 16] how often the sum folds
uniform float angle;       // integral of spin = 0 [-1, 1]
uniform float saturation;  // = 0 [0, 1]
uniform float hue;         // = 0 [0, 1]
uniform float glow;        // = 0 [0, 1] light from the centre
uniform float reaction;    // = 0 [0, 2] how much the music moves it
uniform vec3 shade;        // = #2a14c8
uniform vec3 light;        // = #19f0d7

out vec4 colour;

// A wave that is joining gains strength as the others make room for it, so a fractional order morphs.
float waves(vec2 point) {
    vec2 direction = vec2(1.0, 0.0);
    mat2 turn = rotation(PI / order);
    float wrapped = mod(phase, TAU), sum = 0.0;
    for (float n = 0.0; n < order; n++) {
        sum += min(order - n, 1.0) * cos(dot(point, direction) + wrapped);
        direction = turn * direction;
    }
    return sum;
}

void main() {
    float across = width * (1.0 + 0.8 * reaction * build);
    vec2 point = rotation(angle) * (gl_FragCoord.xy - resolution / 2.0) * across / resolution.x;
    float z = waves(point) / order;
    float grey = abs(mod((scale + 1.2 * reaction * mid) * z + 1.0, 2.0) - 1.0);

    // The corners of a very wide picture are no darker than those of 16:9.
    float radius = length(centred(resolution)) * min(2.04 / length(corner(resolution)), 1.0);
    float lit = grey * (1.0 - 0.25 * radius) + (glow + 0.6 * reaction * bass_hit) * grey * exp(-radius * radius);
    Rig tints = gels(master_palette, shade, light, light);
    vec3 tinted = turn_hue(ramp(lit, tints.shade, tints.light), hue + 0.12 * z + 0.04 * reaction * high);
    colour = vec4(mix(vec3(grey), tinted, saturation), 1.0);
}
